package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.require;
import static net.bytebuddy.matcher.ElementMatchers.is;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.none;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import org.slf4j.LoggerFactory;

/** Logs with its own SLF4J, advises the executor with its own Byte Buddy, and then runs the {@link ThreadCounter}. */
public final class OwnLibraries {
    private OwnLibraries() {}

    static final class Tally {
        private Tally() {}

        @Advice.OnMethodEnter
        static void enter(@Advice.This ThreadPoolExecutor pool) {
            // The agent has an executor of its own, with no core threads.
            if (pool.getCorePoolSize() > 0) {
                System.out.print("+");
            }
        }
    }

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        require(
                System.getProperties().stringPropertyNames().stream()
                        .noneMatch(name -> name.matches("net\\.bytebuddy.*|.*safca.*")),
                "the agent has set a system property");
        LoggerFactory.getLogger("shop").error("open");
        new AgentBuilder.Default()
                .disableClassFormatChanges()
                .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
                .ignore(none())
                .type(is(ThreadPoolExecutor.class))
                .transform((builder, type, loader, module, domain) ->
                        builder.visit(Advice.to(Tally.class).on(named("execute"))))
                .installOn(ByteBuddyAgent.getInstrumentation());
        ThreadCounter.main(args);
    }
}
