package io.safca.protocol.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.Facts;
import io.safca.protocol.definition.Rule;
import io.safca.protocol.definition.Variables;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Ceiling;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PolicyName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigFileTest {
    private static final String CLEAN = """
            policy: tcc
            exclude: [partner, mail]
            pools:
              - {match: "orders*", ceiling: 400}
              - {match: partner-api, mode: observe}
            domains:
              checkout: [orders, billing]
            constraints:
              - {name: pooled, require: 'pool.architecture != "DTC"'}
            rules:
              - {name: slow, on: sample, match: orders, if: 'pool.waitP99Millis > 200.0', do: 'orders:architecture=elastic'}
            """;

    @TempDir
    private Path folder;

    @Test
    void everySectionIsRead() throws IOException {
        Configuration read = valid(CLEAN.getBytes(UTF_8));

        assertThat(read.pools().policy()).isEqualTo(PolicyName.TCC);
        assertThat(read.exclude()).containsExactly(new Glob("partner"), new Glob("mail"));
        assertThat(read.entries())
                .containsExactly(
                        new Configuration.Entry(new Glob("orders*"), List.of(Edit.parse("ceiling", "400"))),
                        new Configuration.Entry(new Glob("partner-api"), List.of(new Edit.OfMode(Mode.OBSERVE))));
        assertThat(read.definitionSet().of(Definition.class))
                .map(each -> each.key().toString())
                .containsExactly("domain checkout", "constraint pooled", "rule slow");
        assertThat(read.definitionSet().domain("checkout").members())
                .containsExactly(new Glob("orders"), new Glob("billing"));
    }

    static Stream<byte[]> asPeopleSaveIt() {
        return Stream.concat(
                Stream.of(
                                "\uFEFF" + CLEAN,
                                CLEAN.replace("\n", "\r\n"),
                                CLEAN.replace("policy: tcc", "Policy: TCC")
                                        .replace("pools:", "POOLS:")
                                        .replace("observe", "Observe")
                                        .replace("on: sample", "On: Sample"),
                                "ceiling:\nbudget: ''\nprobes:\nport: ~\nversion:\n"
                                        + CLEAN.replace("ceiling: 400", "ceiling: 400, policy: "),
                                "# ours\n---\nversion: 1\n"
                                        + CLEAN.replace("400", "'400'").strip(),
                                CLEAN.replace("[partner, mail]", "partner;mail")
                                        .replace(
                                                "checkout: [orders, billing]",
                                                "- {name: checkout, pools: [orders, billing]}"))
                        .map(text -> text.getBytes(UTF_8)),
                Stream.of(CLEAN.getBytes(UTF_16)));
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveIt")
    void itMeansTheSameHoweverItWasSaved(byte[] saved) throws IOException {
        assertThat(meaning(valid(saved))).isEqualTo(meaning(valid(CLEAN.getBytes(UTF_8))));
    }

    private static List<Object> meaning(Configuration read) {
        return List.of(
                read.mode(),
                read.budget(),
                read.pools(),
                read.exclude(),
                read.entries(),
                read.definitionSet().of(Definition.class).stream()
                        .map(each -> each.key() + each.describe().toLowerCase(Locale.ROOT))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            polcy: auto                                                | 2 | did you mean policy?
            policy: atuo                                               | 2 | did you mean auto?
            Budget: 6                                                  | 2 | duplicate key budget
            config: other.yaml                                         | 2 | key "config" is not one of
            version: 2                                                 | 2 | version "2" is not one that this agent reads
            pools:~- {match: a, cieling: 4}                            | 3 | did you mean ceiling?
            pools:~- {ceiling: 4}                                      | 3 | match is missing
            pools:~- match: a~  ceiling: many                          | 4 | ceiling "many" is not a number
            pools:~- {match: a, ceiling: [1, 2]}                       | 3 | takes one value
            pools:~- {match: a, tcc-add: 50}                           | 3 | would not share
            pools:~- {match: *-api}                                    | 3 | put quotes round a glob
            pools:~- {match: a, limit: 4}                              | 3 | write the key as in
            pools:~- {match: a, limit GET /a/7: 4}                     | 3 | count as GET /a/{id}
            pools:~- match: a~  limit GET /a: 0                        | 4 | is not a number of requests
            pools:~- {match: a, limit GET /a: 1, Limit get /a: 2}      | 3 | duplicate key limit GET /a
            probes: {a: {children: x, limit GET /a: 1}}                | 2 | is not one of
            pools: orders                                              | 2 | must be a list
            pools:~\t- {match: a}                                      | 3 | TAB
            tcc-gain: 5                                                | 2 | would not share
            domains:~  a: [b]~  b: [c]~  c: [a]                        | 3 | a > b > c > a (built-in constraint no-cycles)
            domains:~  a: [x]~  a: [y]                                 | 4 | duplicate domain a
            domains: {jvm: [x]}                                        | 2 | the root probe's
            domains: {'a,b=c': [x]}                                    | 2 | letters, digits
            domains: {a: [x]}~probes: {a: [cpu]}                       | 2 | unique-ids
            probes:~  a: [a]                                           | 3 | no-cycles
            probes: {a: {mbean: nonsense, attribute: X}}               | 2 | is not an ObjectName
            probes: {a: {children: x, filter: queueLenght}}            | 2 | did you mean queueLength?
            probes: {a: {children: x, schedule: often}}                | 2 | such as 100 events
            constraints: {c: pool.cieling < 5}                         | 2 | did you mean pool.ceiling?
            constraints: {c: ceiling < 5}                              | 2 | did you mean pool.ceiling?
            constraints: {c: pool.architecture != DTC}                 | 2 | text needs quotes
            constraints: {c: pool.ceiling}                             | 2 | expected type 'bool'
            constraints: {c: pool.name > 5}                            | 2 | no matching overload
            constraints: {c: pool.ceiling <}                           | 2 | at character 15
            rules:~- {name: r, on: sampel, log: x}                     | 3 | did you mean sample?
            rules:~- {name: r, on: gc, if: probes.memroy > 1, log: x}  | 3 | did you mean memory?
            rules:~- {name: r, on: sample}                             | 3 | does nothing
            rules:~- {name: r, on: gc, if: pool.size > 1, log: x}      | 3 | pool.size, which is no variable here
            rules:~- {name: r, on: gc, do: '$pool:size=2x'}            | 3 | has no pool
            rules:~- {name: r, on: task, if: event.failed, log: x}     | 3 | event.failed, which is no variable here
            rules:~- {name: r, on: task, do: 'a:colour=red'}           | 3 | key "colour"
            rules:~- {name: r, on: task, webhook: 'file:///etc/x'}     | 3 | not an http or https URL
            """)
    void aMistakeIsGivenItsLineAndItsCause(String text, int line, String cause) throws IOException {
        Options options = read(("budget: 5\n" + text.replace('~', '\n')).getBytes(UTF_8));

        assertThat(options.problems())
                .singleElement()
                .asString()
                .startsWith(file() + ": line " + line + ": ")
                .contains(cause);
        assertThat(options.configuration().mode()).isEqualTo(Mode.OBSERVE);
    }

    @Test
    void anotherEncodingIsNamed() throws IOException {
        assertThat(read("# caf\u00e9 au lait\n".getBytes(ISO_8859_1)).problems())
                .singleElement()
                .asString()
                .contains("not UTF-8");
    }

    @Test
    void eachLimitIsStated() throws IOException {
        Map<String, String> past = Map.of(
                "#".repeat(ConfigFile.MOST_BYTES + 1),
                "limit of 256 kB",
                "pools: " + "[".repeat(100_000),
                "limit of 16 levels",
                "rules:\n" + lines(201, "- {name: r%d, on: gc, log: x}"),
                "201 rules; the limit is 200",
                "probes:\n" + lines(501, "  p%d: [cpu]"),
                "501 probes; the limit is 500",
                "domains:\n" + lines(17, "  d%d: [d%d]"),
                "more than 16 levels",
                "constraints: {c: '" + "true && ".repeat(300) + "true'}",
                "2000",
                "constraints: {c: '" + "(".repeat(500) + "true" + ")".repeat(500) + "'}",
                "recursion");
        for (Map.Entry<String, String> each : past.entrySet()) {
            assertThat(read(each.getKey().getBytes(UTF_8)).problems())
                    .singleElement()
                    .asString()
                    .contains(each.getValue());
        }
        valid(("domains:\n" + lines(16, "  d%d: [d%d]")).getBytes(UTF_8));
    }

    private static String lines(int count, String format) {
        return IntStream.range(0, count)
                .mapToObj(i -> format.formatted(i, i + 1))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void aliasesDoNotMultiplyTheWork() throws IOException {
        String laughs =
                "domains:\n  d0: &d0 [a, a, a, a]\n" + lines(10, "  d%2$d: &d%2$d [*d%1$d, *d%1$d, *d%1$d, *d%1$d]");

        assertThat(read(laughs.getBytes(UTF_8)).problems())
                .hasSize(10)
                .allMatch(problem -> problem.contains("must be a plain value"));
    }

    @Test
    void theFileIsTheWeakestSourceAndItsPathsAreRelativeToIt() throws IOException {
        Files.writeString(file(), "budget: 1\nceiling: 2x\nstate: kept\n");
        Options options = Options.read("config=" + file(), new Properties(), Map.of("SAFCA_BUDGET", "7"), jar -> {});

        assertThat(options.configuration().budget()).isEqualTo(7);
        assertThat(options.configuration().pools().ceiling()).isEqualTo(new Ceiling(2, true));
        assertThat(options.state()).isEqualTo(folder.resolve("kept"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pool.size == 4 && pool.size != 5          | true
            pool.size * 2 > 7                         | true
            pool.size / 8 == 0.5                      | true
            pool.size > 4                             | false
            size(pool.name) == 6                      | true
            pool.domains.exists(d, d == "checkout")   | true
            pool.name.matches("^ord")                 | true
            """)
    void wholeNumbersWorkAsPeopleWriteThem(String expression, boolean value) {
        Facts facts = Map.<String, Object>of(
                "pool.size", 4.0, "pool.name", "orders", "pool.domains", List.of("checkout"))::get;

        assertThat(CelCondition.compile(expression, Variables.ofPool()).test(facts))
                .isEqualTo(value);
    }

    /** A tilde stands for a no-break space, and a slash for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            policy:~tcc                              | line 1: after "policy:"
            budget: 9/policy:~tcc                    | line 2: after "policy:"
            policy:~tcc/budget: 9                    | line 1: after "policy:"
            pools:~/  a: {ceiling: 4}                | line 1: after "pools:"
            pools:/  a:/~~~~ceiling: 4               | line 3: in the indentation
            pools:/  -~{match: a}                    | line 2: after "-"
            pools:/  - {match: a,~ceiling: 4}        | line 2: after "- {match: a,"
            budget: 9~# the most                     | line 1: after "budget: 9"
            """)
    void aNoBreakSpaceThatBreaksTheYamlIsNamedFirst(String text, String place) throws IOException {
        assertThat(read(text.replace('~', '\u00a0').replace('/', '\n').getBytes(UTF_8))
                        .problems())
                .first()
                .asString()
                .contains(place + " is a no-break space (U+00A0)");
    }

    @Test
    void aNoBreakSpaceAtTheEndOfAKeyOrAroundAValueIsASpace() throws IOException {
        assertThat(valid("policy\u00a0: \u00a0tcc\u00a0\n# a:\u00a0b\n".getBytes(UTF_8))
                        .pools()
                        .policy())
                .isEqualTo(PolicyName.TCC);
    }

    @Test
    void globsMayStandOneALine() throws IOException {
        assertThat(valid("exclude: |\n  partner\n  mail\n".getBytes(UTF_8)).exclude())
                .containsExactly(new Glob("partner"), new Glob("mail"));
    }

    @Test
    void anEmptyFileStartsAnAgentButFailsACheck() throws IOException {
        for (byte[] empty : List.of(new byte[0], "\uFEFF\n".getBytes(UTF_8), "\r\n".getBytes(UTF_16))) {
            assertThat(read(empty).problems()).isEmpty();
            assertThat(OptionsCheck.file(file(), "").problems())
                    .asString()
                    .contains("is empty, as after a failed write");
        }
        assertThat(read("{}".getBytes(UTF_8)).problemsAtReload()).isEmpty();
    }

    @Test
    void theExamplesAreValid() throws IOException {
        for (String example : List.of("safca.yaml", "double-the-pool.yaml")) {
            assertThat(valid(Files.readAllBytes(Path.of("../../docs/examples", example)))
                            .definitionSet()
                            .of(Rule.class))
                    .isNotEmpty();
        }
    }

    private Configuration valid(byte[] contents) throws IOException {
        Options options = read(contents);
        assertThat(options.problems()).isEmpty();
        return options.configuration();
    }

    private Options read(byte[] contents) throws IOException {
        return Options.read("config=" + Files.write(file(), contents), new Properties(), Map.of(), jar -> {});
    }

    private Path file() {
        return folder.resolve("safca.yaml");
    }
}
