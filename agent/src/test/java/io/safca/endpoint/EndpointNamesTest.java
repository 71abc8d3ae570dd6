package io.safca.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointNamesTest extends AdmissionFixture {
    private final SplittableRandom random = new SplittableRandom(1);

    private String word() {
        return random.ints(8, 'a', 'z' + 1).mapToObj(Character::toString).collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /                                             | GET /
            //orders//7/                                  | GET /orders/{id}
            /api/v2/oauth2/token                          | GET /api/v2/oauth2/token
            /orders/f47ac10b-58cc-4372-a567-0e02b2c3d479  | GET /orders/{id}
            /users/ann@example.org/photo                  | GET /users/{id}/photo
            /login;jsessionid=SECRET?password=a/b         | GET /login
            /%3Cscript%3E/<b>/a,b=c:d                     | GET /{id}/{id}/{id}
            /reset/abcdefghijklmnopqrstuvwxyzabcdefghij   | GET /reset/{id}
            /a/b/c/d/e/f/g/h                              | GET /a/b/c/d/e/f/...
            """)
    void aNameKeepsNoIdParameterOrQuery(String path, String name) {
        serve(path, 1, RUN);

        assertThat(names()).containsExactly(name);
    }

    @Test
    void aMadeUpMethodIsNoPartOfAName() {
        end(admission.arrive("X\nFORGED", "/orders", now, true, now), 200);

        assertThat(names()).containsExactly("OTHER /orders");
    }

    @Test
    void noPartOfARemoteCallsNameIsTakenForAnId() {
        for (int i = 100; i < 200; i++) {
            end(admission.arrive("RPC", "com.example.shop.orders.v1.OrderService/Get" + i, now, true, now), 200);
        }
        end(admission.arrive("RPC", "shop.Orders/Get\nFORGED", now, true, now), 200);
        end(admission.arrive("RPC", "shop.Api$Carts/$invoke", now, true, now), 200);

        assertThat(names())
                .hasSize(102)
                .contains("RPC /shop.Api$Carts/$invoke")
                .contains("RPC /com.example.shop.orders.v1.OrderService/Get199", "RPC /shop.Orders/{id}");
    }

    @Test
    void idsThatLookLikeWordsFoldOnceTheyAreMany() {
        serve("/users/search", 20, RUN);
        for (int i = 0; i < 500; i++) {
            serve("/users/" + word() + "/orders", 1, RUN);
        }

        assertThat(names()).containsExactlyInAnyOrder("GET /users/search", "GET /users/{id}/orders");
    }

    @Test
    void anEndpointWhoseLimitIsFixedIsNeverFolded() {
        admission.follow(new AdmissionRules(true, 0, false, Map.of("GET /api/before", 1)), now);
        for (int i = 0; i < 100; i++) {
            serve("/api/" + word(), 1, RUN);
        }
        admission.follow(new AdmissionRules(true, 0, false, Map.of("GET /api/before", 1, "GET /api/after", 1)), now);

        assertThat(names()).containsExactlyInAnyOrder("GET /api/before", "GET /api/{id}", "GET /api/after");
        for (String path : List.of("/api/before", "/api/after")) {
            assertThat(arrive(path, 2))
                    .extracting(Request::state)
                    .containsExactly(Request.State.RUNNING, Request.State.HELD);
        }
    }

    @Test
    void aScannerLeavesNoEndpointBehind() {
        for (int i = 0; i < 500; i++) {
            end(arrive("/" + word() + "/" + word()), i % 2 == 0 ? 404 : 401);
        }
        serve("/orders", 1, RUN);

        assertThat(names()).containsExactlyInAnyOrder("other", "GET /orders");
        assertThat(state("other").completed()).isEqualTo(500);
    }

    @Test
    void theirNumberIsBoundedAndAFullTableForgetsTheIdleOnes() {
        for (int i = 0; i < 1000; i++) {
            serve("/a" + i % 10 + "/b" + i / 10 % 10 + "/c" + i / 100, 1, RUN);
        }
        assertThat(names()).hasSize(EndpointTable.MOST_ENDPOINTS).contains("other");

        now += 3600 * Nanos.SECOND;
        pass(RUN);
        serve("/orders", 1, RUN);

        assertThat(names()).containsExactlyInAnyOrder("other", "GET /orders");
    }
}
