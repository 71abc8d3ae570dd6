package io.safca.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureStatusTest extends AdmissionFixture {
    @ParameterizedTest
    @CsvSource({"200,0", "304,0", "403,0", "404,0", "422,0", "408,1", "409,1", "423,1", "429,1", "500,1", "503,1"})
    void aStatusIsAFailureIfTooManyRequestsAtOnceCanCauseIt(int status, long failures) {
        serve("/orders", 1, RUN);

        end(arrive("/orders"), status);

        assertThat(state("GET /orders").failed()).isEqualTo(failures);
    }
}
