package io.safca.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestFilterTest {
    @ParameterizedTest
    @CsvSource({"192.0.2.1:80, 401", "[2001:db8::1]:80, 401", "Orders.Example:80, 401", "other.example:80, 403"})
    void beyondLoopbackAnyAddressButOnlyOurNameGetsAsFarAsThePassword(String host, int status, @TempDir Path folder)
            throws Exception {
        Password password = Password.read(Files.writeString(folder.resolve("password"), "sesame"));
        RequestFilter gate = new RequestFilter("orders.example", new InetSocketAddress(0), null, password);
        Headers headers = new Headers();
        headers.set("Host", host);

        assertThat(gate.refusal(headers, false).map(HttpReply::status)).contains(status);
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, localhost, 200",
        "127.0.0.1, other.example, 403",
        "0.0.0.0, localhost, 401",
        "0.0.0.0, pod.example, 401"
    })
    void aScrapeNeedsNoPasswordOnlyIfTheListenerIsOnLoopback(
            String bound, String host, int status, @TempDir Path folder) throws Exception {
        Password password = Password.read(Files.writeString(folder.resolve("password"), "sesame"));
        Headers headers = new Headers();
        headers.set("Host", host);

        assertThat(new RequestFilter(bound, new InetSocketAddress(bound, 0), null, password)
                        .refusal(headers, true)
                        .map(HttpReply::status)
                        .orElse(200))
                .isEqualTo(status);
    }
}
