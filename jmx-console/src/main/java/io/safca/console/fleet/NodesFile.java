package io.safca.console.fleet;

import io.safca.console.connection.Target;
import io.safca.console.text.Failure;
import io.safca.protocol.TextFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One Jolokia URL a line, which {@code key=value} words may follow. A word that begins with {@code #} begins a comment. */
public record NodesFile(Path file) implements Membership {
    private static final String PASSWORD_FILE = "password-file";
    private static final int MAX_FILE_BYTES = 4096 * 1024;
    private static final int MAX_LINE_CHARS = 4096;

    @Override
    public List<Member> read() {
        List<String> lines = text().lines().toList();
        Map<String, Member> byName = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).length() > MAX_LINE_CHARS) {
                throw new Failure(this + ", line " + (i + 1) + ": it is longer than the limit of " + MAX_LINE_CHARS
                        + " characters");
            }
            List<String> words = Stream.of(lines.get(i).split("[\\s\\p{Z}]+", -1))
                    .filter(word -> !word.isEmpty())
                    .takeWhile(word -> !word.startsWith("#"))
                    .toList();
            try {
                if (!words.isEmpty()) {
                    add(member(words), byName);
                }
            } catch (IllegalArgumentException e) {
                throw new Failure(this + ", line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return List.copyOf(byName.values());
    }

    /** A line that is repeated, in any spelling of its URL, does no harm, and counts once. */
    private static void add(Member member, Map<String, Member> byName) {
        Member earlier = byName.putIfAbsent(
                member.labels().getOrDefault("name", member.name().toLowerCase(Locale.ROOT)), member);
        if (earlier != null && !earlier.isSameAs(member)) {
            throw new IllegalArgumentException("an earlier line describes " + member.name() + " differently");
        }
    }

    private Member member(List<String> words) {
        Target.Jolokia target = Target.Jolokia.parse(words.get(0));
        Map<String, String> labels = new HashMap<>();
        for (String word : words.subList(1, words.size())) {
            String[] pair = word.split("=", 2);
            if (!word.matches("[\\w.-]+=.+")) {
                throw new IllegalArgumentException(
                        "'" + word + "' is not key=value, such as zone=east; a line has one URL");
            }
            requireNoSlip(pair[0], pair[1]);
            if (labels.put(pair[0], pair[1]) != null) {
                throw new IllegalArgumentException(pair[0] + " is given twice");
            }
        }
        String password = labels.remove(PASSWORD_FILE);
        return new Member(target, Map.copyOf(labels), password == null ? null : file.resolveSibling(password));
    }

    /** Any key makes a label, so these would otherwise pass in silence. */
    private static void requireNoSlip(String key, String value) {
        String lower = key.toLowerCase(Locale.ROOT);
        if (!key.equals(lower) && Set.of("name", "zone", PASSWORD_FILE).contains(lower)) {
            throw new IllegalArgumentException("write " + key + " as " + lower);
        }
        if (Set.of("name", "zone").contains(key) && value.matches("[\"'].*|.*[,;]([\\w.-]+=.*)?")) {
            throw new IllegalArgumentException(
                    "'" + value + "' is no " + key + ": use no quotes, and spaces between words");
        }
    }

    private String text() {
        try {
            return TextFile.read(file, MAX_FILE_BYTES).replace("\uFEFF", "");
        } catch (NoSuchFileException e) {
            throw new Failure(this + " does not exist: write one Jolokia URL a line in it", e);
        } catch (IOException e) {
            throw new Failure(this + " " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "nodes file " + file;
    }
}
