package io.safca.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.config.OptionsCheck;
import java.util.List;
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
    }

    @Test
    void aCollectorsUrlHoldsNoCredentialAndIsNotQuoted() {
        assertThat(OptionsCheck.problems("otlp=https://collector:4318/otlp/")).isEmpty();
        for (String url :
                List.of("http://me:sesame@collector", "http://collector?key=sesame", "sesame:4317", "http://se same")) {
            assertThat(OptionsCheck.problems("otlp=" + url))
                    .singleElement()
                    .asString()
                    .contains("otlp is not a URL like")
                    .doesNotContain("same");
        }
        assertThat(OptionsCheck.problems("port=0")).isEmpty();
    }
}
