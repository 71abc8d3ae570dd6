package io.safca.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.config.OptionsCheck;
import org.junit.jupiter.api.Test;

class OptionsCheckTest {
    /** An agent that had started without its listener could not be given other options. */
    @Test
    void anAttachIsRefusedAListenerThatWouldNotOpen() {
        assertThat(OptionsCheck.problems("port=0,host=0.0.0.0"))
                .singleElement()
                .asString()
                .contains("without TLS");
        assertThat(OptionsCheck.problems("port=0,host=0.0.0.0,plain-http=true")).isEmpty();
        assertThat(OptionsCheck.problems("port=0")).isEmpty();
    }
}
