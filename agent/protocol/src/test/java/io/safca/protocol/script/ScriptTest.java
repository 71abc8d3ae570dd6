package io.safca.protocol.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;
import io.safca.protocol.settings.Pin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    @Test
    void statementsKeepTheirOrderAndIgnoreSpace() {
        assertThat(Script.parse(" orders : Architecture = dtc;\r\n billing*:ceiling=40;; mail:architecture=None;\n"))
                .containsExactly(
                        new Change(
                                new Glob("orders"),
                                new Edit.OfPin(Pin.lasting(Architecture.DTC, 0)),
                                Change.Aim.WRITTEN),
                        new Change(
                                new Glob("billing*"), new Edit.OfCeiling(new Ceiling(40, false)), Change.Aim.WRITTEN),
                        new Change(new Glob("mail"), new Edit.OfPin(null), Change.Aim.WRITTEN));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a:ceiling=4\nb:policy=tcc",
                "\uFEFFa:ceiling=4 \r\n\r\n  b:policy=tcc\r\n",
                "a:ceiling=4\rb:policy=tcc",
                "a:\u00a0ceiling\u00a0=\u00a04\u00a0\nb\u00a0:policy=tcc",
                "a: \n  ceiling =\n 4;\nb\n  :policy\n  =tcc"
            })
    void aLineBreakEndsAStatementThatIsWhole(String script) {
        assertThat(Script.parse(script)).isEqualTo(Script.parse("a:ceiling=4;b:policy=tcc"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' ; '                        | the script is empty
            ceiling=4                    | "ceiling=4" is not GLOB:key=value
            :ceiling=4                   | is not GLOB:key=value
            orders:ceiling               | is not GLOB:key=value
            orders:ceiling=              | ceiling "" is not
            orders:budget=4              | key "budget" is not one of mode, policy, architecture, ceiling
            a,b:ceiling=4                | glob "a,b" can match no pool
            a:ceiling=4,b:ceiling=5      | ceiling "4,b:ceiling=5" is not
            a:limit=4                    | "limit" names no endpoint; write the key as in
            a:limit GET /orders=0        | limit "0" is not a number of requests
            a:limit GET /orders/42=4     | such requests count as GET /orders/{id}
            a:limit GET /users/{name}=4  | such requests count as GET /users/{id}
            a:limit GET /orders/=4       | such requests count as GET /orders
            a:limit GTE /orders=4        | such requests count as OTHER /orders
            a:ceiling=4; b:policy=best   | policy "best" is not one of
            """)
    void aBadScriptIsRefusedWithItsCause(String script, String complaint) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Script.parse(script))
                .withMessageContaining(complaint);
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET /", "POST /orders/{id}/lines", "OTHER /dav", "GET /a/b/c/d/e/f/..."})
    void anyEndpointsLimitCanBeFixed(String endpoint) {
        assertThat(Script.parse("http:limit " + endpoint + " = 10").get(0).edit())
                .isEqualTo(new Edit.OfLimit(endpoint, 10));
    }

    @Test
    void aHugeScriptIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Script.parse("a:ceiling=4;".repeat(10_000)))
                .withMessageContaining("the limit is 65536");
    }
}
