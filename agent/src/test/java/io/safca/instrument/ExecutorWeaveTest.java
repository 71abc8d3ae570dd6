package io.safca.instrument;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.instrument.jdk.ExecutorWeave;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class ExecutorWeaveTest {
    @Test
    void aClassOfAnotherShapeIsRefusedWithWhatItLacks() throws IOException {
        try (InputStream in = PoolMakingLoader.class.getResourceAsStream("PoolMakingLoader.class")) {
            byte[] bytes = in.readAllBytes();

            assertThatThrownBy(() -> ExecutorWeave.weave(bytes, false))
                    .hasMessageContainingAll("shape is unknown", "getTask:take", "execute:offer");
        }
    }
}
