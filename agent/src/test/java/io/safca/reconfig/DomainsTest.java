package io.safca.reconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.definition.Configuration;
import io.safca.definition.Definition;
import io.safca.definition.Domain;
import io.safca.model.Architecture;
import io.safca.model.Author;
import io.safca.model.Kind;
import io.safca.model.Pin;
import io.safca.model.PolicyName;
import io.safca.pool.Pool;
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

    private Desk desk(String yaml) throws IOException {
        return new Desk("config=" + Files.writeString(folder.resolve("safca.yaml"), yaml));
    }

    @Test
    void theInnerDomainWinsThenTheLaterOneThenThePoolsEntryThenTheOperator() throws IOException {
        Desk desk = desk("""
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
                Stream.of("a", "b", "c", "d", "e", "f").map(desk.pools::open).toList();
        desk.apply("e:ceiling=15");

        assertThat(pools).map(pool -> desk.standing(pool).ceiling()).containsExactly(12, 11, 13, 14, 15, 10);
        assertThat(desk.standing(pools.get(0)).settings().policy()).isEqualTo(PolicyName.TCC);
        assertThat(desk.standing(pools.get(0)).domains()).containsExactly("outer", "later", "inner");
    }

    @Test
    void aScriptForADomainReachesItsPoolsOnceAndThoseThatJoinLater() throws IOException {
        Desk desk = desk("domains: {shop: [checkout, orders], checkout: ['ord*', billing]}");
        Pool orders = desk.pools.open("orders");
        Pool mail = desk.pools.open("mail");

        assertThat(desk.apply("shop:ceiling=9")).isEqualTo("orders: ceiling 8x -> 9");
        assertThat(List.of(orders, desk.pools.open("billing"), desk.pools.open("billing"), mail))
                .map(pool -> desk.standing(pool).ceiling())
                .containsExactly(9, 9, 9, 32);
        desk.define("domains: {checkout: [mail]}");
        assertThat(desk.standing(mail).ceiling()).isEqualTo(9);
        desk.transactions.remove(new Definition.Key(Definition.Type.DOMAIN, "shop"), Author.OPERATOR);
        assertThat(List.of(orders, mail))
                .map(pool -> desk.standing(pool).ceiling())
                .containsOnly(32);
    }

    @Test
    void aDomainMayShareItsNameWithOneOfItsPools() throws IOException {
        Desk desk = desk("domains: {orders: [orders, billing]}");
        Pool orders = desk.pools.open("orders");
        Pool billing = desk.pools.open("billing");
        desk.apply("orders:architecture=lf");
        desk.pin("orders", Pin.lasting(Architecture.DTC, 0));

        assertThat(List.of(orders, billing)).map(Pool::architecture).containsExactly(Architecture.DTC, Architecture.LF);
    }

    @Test
    void aGuardedPoolIsIncludedByAnEntryThatNamesItAndByNoDomain() throws IOException {
        Desk desk = desk("""
                domains: {all: {pools: '*', policy: tcc}}
                pools: [{match: '*', ceiling: 9}, {match: all, ceiling: 9}, {match: 'kafka*'}]
                """);
        Pool kafka = desk.pools.open("kafka-send", Kind.GUARDED);
        Pool dubbo = desk.pools.open("dubbo", Kind.GUARDED);
        desk.apply("all:policy=auto");

        assertThat(List.of(kafka, dubbo))
                .map(pool -> desk.standing(pool).managed())
                .containsExactly(true, false);
    }

    @Test
    void aCycleThroughTheFilesDomainsIsRefusedEitherWay() throws IOException {
        Desk desk = desk("domains: {a: [b]}");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.define("domains: {b: [a]}"))
                .withMessageContaining("no-cycles");
        desk.define("domains: {b: [c]}");
        Configuration next = desk("domains: {c: [b]}").reconfigurer.configured();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> desk.transactions.configure(next, ""))
                .withMessageContaining("no-cycles");
        assertThat(desk.reconfigurer.blueprint().of(Domain.class))
                .map(Domain::name)
                .containsExactly("a", "b");
    }
}
