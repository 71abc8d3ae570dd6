package io.safca.protocol.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest
    @CsvSource({
        "orders, orders, true",
        "orders, Orders, false",
        "orders, orders-eu, false",
        "Shop.start, Shop-start, false",
        "http-*-exec, http-nio-8080-exec, true",
        "bücher?, bücher2, true"
    })
    void examples(String glob, String name, boolean matches) {
        assertThat(Glob.parse("glob", glob).matches(name)).isEqualTo(matches);
    }

    @Test
    void agreesWithARegularExpression() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            String glob = word(random, "ab*?");
            String name = word(random, "ab");

            assertThat(new Glob(glob).matches(name))
                    .as("%s on %s", glob, name)
                    .isEqualTo(name.matches(glob.replace("?", ".").replace("*", ".*")));
        }
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void manyStarsDoNotTakeForEver() {
        assertThat(new Glob("*a".repeat(40) + "b").matches("a".repeat(80))).isFalse();
    }

    private static String word(Random random, String letters) {
        StringBuilder word = new StringBuilder();
        random.ints(random.nextInt(7), 0, letters.length()).forEach(at -> word.append(letters.charAt(at)));
        return word.toString();
    }

    @ParameterizedTest
    @CsvSource({
        "partner-*, true",
        "partner-?, true",
        "partner-??, true",
        "partner-0, true",
        "partner, true",
        "partner-2, false",
        "partners-*, false"
    })
    void includeAndExcludeAlsoMatchTheNamesOfThreads(String glob, boolean covers) {
        assertThat(new Glob(glob).coversPoolOrThreads(new PoolName("partner", 1, "partner-0")))
                .isEqualTo(covers);
    }
}
