package io.safca.call;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTextTest {
    @Test
    void itKeepsTheShapeOfAStatement() {
        assertThat(SqlText.withoutLiterals("/* by ann */ SELECT o1_0.id\n  FROM orders o1_0 WHERE total > 1.5e3"
                        + " AND name = 'O''Hara' AND id IN (1, 2, 3) AND paid = true AND x = $1;"))
                .isEqualTo("SELECT o1_0.id FROM orders o1_0 WHERE total > ? AND name = ? AND id IN (?, ...)"
                        + " AND paid = ? AND x = ?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select * from t where a = 'sesame'",
                "select * from t where a = \"sesame\"",
                "select * from t where a = 'it\\'s sesame' and b = 'x'",
                "select * from t where a = 'C:\\' and b = 'sesame'",
                "select * from t where a = E'\\' sesame'",
                "select $$sesame$$",
                "select $tag$ it's sesame $tag$",
                "select q'[it's sesame]' from dual",
                "select nq'[it's sesame]' from dual",
                "select _utf8'sesame'",
                "select 1 -- sesame",
                "select 1 # sesame",
                "select 1 // sesame",
                "select /* outer /* inner */ sesame */ 1",
                "select /* sesame",
                "select 'cut off sesame",
                "select 1; alter user ann identified by sesame",
                "CREATE USER ann IDENTIFIED BY sesame",
                "set password = sesame",
                "insert into t values (0x5e5a3e, 4111111111111111)"
            })
    void noLiteralOfAnyDialectIsLeft(String sql) {
        assertThat(SqlText.withoutLiterals(sql)).isNotBlank().doesNotContain("sesame", "5e5a", "4111");
    }

    @Test
    void aLongStatementIsCut() {
        assertThat(SqlText.withoutLiterals("select " + "column, ".repeat(250) + "x from t"))
                .hasSizeLessThan(210)
                .endsWith(" ...");
    }
}
