package io.safca.servers.unmanaged;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Well-known servers for which the agent has no hook. */
class HooklessServersIT {
    @Test
    void eachIsNamedOnceInTheLogAndInExplainAndAClientIsNot() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(Servers.withAgent(HooklessServers.class.getName()))) {
            jvm.awaitOutput("answered 200");
            String grizzly = jvm.awaitOutput("WARN safca - (Grizzly 4.0.2 is not managed: .*)\\R");
            assertThat(explained(jvm)).containsExactly(grizzly);

            jvm.tell("");

            jvm.awaitOutput("(?s)answered 200.*answered 200");
            String reactor = jvm.awaitOutput("WARN safca - (Reactor Netty 1.2.18 is not managed: .*WebFlux.*)\\R");
            assertThat(explained(jvm)).containsExactly(grizzly, reactor);
            assertThat(jvm.err()).containsOnlyOnce(grizzly).containsOnlyOnce(reactor);
        }
    }

    private static List<String> explained(ChildProcess jvm) throws IOException, InterruptedException {
        return ChildProcess.run(JavaCommand.safca("explain", jvm.pid()))
                .out()
                .lines()
                .filter(line -> line.contains("is not managed"))
                .toList();
    }
}
