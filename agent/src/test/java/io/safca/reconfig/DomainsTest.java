package io.safca.reconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.state.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DomainsTest {
    @TempDir
    private Path folder;

    private ReconfigFixture fixture(String yaml) throws IOException {
        return new ReconfigFixture("config=" + Files.writeString(folder.resolve("safca.yaml"), yaml));
    }

    @Test
    void theInnerDomainWinsThenTheLaterOneThenThePoolsEntryThenTheOperator() throws IOException {
        ReconfigFixture fixture = fixture("""
                ceiling: 10
                domains:
                  inner: {pools: [a, d, e], ceiling: 12}
                  outer: {pools: [inner, b, c], ceiling: 11, policy: tcc}
                  later: {pools: [a, c], ceiling: 13}
                pools:
                  - {match: "d*", ceiling: 14}
                  - {match: e, ceiling: 14}
                """);
        List<Pool> pools =
                Stream.of("a", "b", "c", "d", "e", "f").map(fixture.pools::open).toList();
        fixture.apply("e:ceiling=15");

        assertThat(pools).map(pool -> fixture.effective(pool).ceiling()).containsExactly(12, 11, 13, 14, 15, 10);
        assertThat(fixture.effective(pools.get(0)).settings().policy()).isEqualTo(PolicyName.TCC);
        assertThat(fixture.effective(pools.get(0)).domains()).containsExactly("outer", "later", "inner");
    }

    @Test
    void aScriptForADomainReachesItsPoolsOnceAndThoseThatJoinLater() throws IOException {
        ReconfigFixture fixture = fixture("domains: {shop: [checkout, orders], checkout: ['ord*', billing]}");
        Pool orders = fixture.pools.open("orders");
        Pool mail = fixture.pools.open("mail");

        assertThat(fixture.apply("shop:ceiling=9")).isEqualTo("orders: ceiling 8x -> 9");
        assertThat(List.of(orders, fixture.pools.open("billing"), fixture.pools.open("billing"), mail))
                .map(pool -> fixture.effective(pool).ceiling())
                .containsExactly(9, 9, 9, 32);
        fixture.define("domains: {checkout: [mail]}");
        assertThat(fixture.effective(mail).ceiling()).isEqualTo(9);
        fixture.transactions.remove(new Definition.Key(Definition.Type.DOMAIN, "shop"), Author.OPERATOR);
        assertThat(List.of(orders, mail))
                .map(pool -> fixture.effective(pool).ceiling())
                .containsOnly(32);
    }

    @Test
    void aDomainMayShareItsNameWithOneOfItsPools() throws IOException {
        ReconfigFixture fixture = fixture("domains: {orders: [orders, billing]}");
        Pool orders = fixture.pools.open("orders");
        Pool billing = fixture.pools.open("billing");
        fixture.apply("orders:architecture=lf");
        fixture.pin("orders", Pin.lasting(Architecture.DTC, 0));

        assertThat(List.of(orders, billing)).map(Pool::architecture).containsExactly(Architecture.DTC, Architecture.LF);
    }

    @Test
    void aGuardedPoolIsIncludedByAnEntryThatNamesItAndByNoDomain() throws IOException {
        ReconfigFixture fixture = fixture("""
                domains: {all: {pools: '*', policy: tcc}}
                pools: [{match: '*', ceiling: 9}, {match: all, ceiling: 9}, {match: 'kafka*'}]
                """);
        Pool kafka = fixture.pools.open("kafka-send", Kind.GUARDED);
        Pool dubbo = fixture.pools.open("dubbo", Kind.GUARDED);
        fixture.apply("all:policy=auto");

        assertThat(List.of(kafka, dubbo))
                .map(pool -> fixture.effective(pool).managed())
                .containsExactly(true, false);
    }

    @Test
    void aCycleThroughTheFilesDomainsIsRefusedEitherWay() throws IOException {
        ReconfigFixture fixture = fixture("domains: {a: [b]}");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.define("domains: {b: [a]}"))
                .withMessageContaining("no-cycles");
        fixture.define("domains: {b: [c]}");
        Configuration next = fixture("domains: {c: [b]}").reconfigurer.configured();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.transactions.configure(next, ""))
                .withMessageContaining("no-cycles");
        assertThat(fixture.reconfigurer.definitionSet().of(Domain.class))
                .map(Domain::name)
                .containsExactly("a", "b");
    }
}
