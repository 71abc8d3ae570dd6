package io.safca.benchmarks.results;

import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.StringJoiner;

/** A Markdown page whose figures stand between the lines {@code <!-- begin NAME -->} and {@code <!-- end NAME -->}. */
public record ResultsPage(Path file) {
    /** Returns the page of this name in the manual. */
    public static ResultsPage named(String name) {
        return new ResultsPage(Project.ROOT.resolve("docs/results/" + name + ".md"));
    }

    /** Replaces one region with the text and the plots, which are copied to {@code images} beside the page. */
    void rewrite(String region, String markdown, List<Plot> plots) throws IOException {
        String page = Files.readString(file);
        String opening = "<!-- begin " + region + " -->";
        int begin = page.indexOf(opening);
        int end = page.indexOf("<!-- end " + region + " -->", begin);
        if (begin < 0 || end < 0) {
            throw new IOException(file + " has no region " + region);
        }
        var content = new StringJoiner("\n\n", opening + "\n\n", "\n\n").add(markdown.strip());
        for (Plot plot : plots) {
            Path name = plot.file().getFileName();
            Path images = Files.createDirectories(file.resolveSibling("images"));
            Files.copy(plot.file(), images.resolve(name), StandardCopyOption.REPLACE_EXISTING);
            content.add("![" + plot.description() + "](images/" + name + ")");
        }
        Files.writeString(file, page.substring(0, begin) + content + page.substring(end));
    }
}
