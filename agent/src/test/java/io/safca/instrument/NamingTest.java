package io.safca.instrument;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orders-7 | orders
            orders7 | orders
            orders | orders
            etp1170727939-21 | etp
            http-nio-8080-exec-12 | http-nio-8080-exec
            Billing Worker #3 | Billing-Worker
            cache[eu,west]:1 | cache-eu-west
            indexer@6d06d69c-2 | indexer
            job-123e4567-e89b-12d3-a456-426614174000-1 | job
            sync-0x7f3a9c21-worker-1 | sync-worker
            defaced-facade-1 | defaced-facade
            me@feedback-1 | me-feedback
            pool-orders-thread-1 | pool-orders-thread
            commandes-payées-2 | commandes-payées
            """)
    void aPoolIsNamedForItsThreadsPrefix(String thread, String pool) {
        assertThat(Naming.ofThread(thread)).isEqualTo(pool);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pool-3-thread-1", "Thread-12", "", "17", "--", "\n"})
    void someThreadNamesSayNothing(String thread) {
        assertThat(Naming.ofThread(thread)).isNull();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            com.shop.Orders, start, Orders.start
            com.shop.Orders$1, lambda$start$0, Orders.start
            com.shop.Orders, <init>, Orders
            com.shop.Orders, <clinit>, Orders
            com.shop.Orders, lambda$static$2, Orders
            com.shop.Config$$SpringCGLIB$$0, executor, Config.executor
            $, $, pool
            """)
    void aSiteIsItsClassAndMethod(String type, String method, String pool) {
        assertThat(Naming.ofSite(type, method)).isEqualTo(pool);
    }

    @Test
    void noNameNeedsQuotingOrIsLong() throws MalformedObjectNameException {
        SplittableRandom random = new SplittableRandom(1);
        String alphabet = "ab1-_.,=:\"*?\n\u001b /\\@é𝒳";
        for (int i = 0; i < 2000; i++) {
            StringBuilder thread = new StringBuilder("x");
            random.ints(random.nextInt(400), 0, alphabet.length()).forEach(at -> thread.append(alphabet.charAt(at)));

            String name = Naming.ofThread(thread.toString());

            assertThat(name).matches("[\\p{L}\\d._-]{1,80}");
            assertThat(new ObjectName("safca:name=" + name).isPattern()).isFalse();
        }
    }
}
