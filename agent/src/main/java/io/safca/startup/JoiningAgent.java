package io.safca.startup;

import io.safca.http.JoinStarter;
import io.safca.jmx.AgentComponents;
import io.safca.thread.AgentThreads;
import io.safca.thread.SerialExecutor;

/** What the link to a peer needs of this agent. */
record JoiningAgent(AgentComponents agent, SerialExecutor lines) implements JoinStarter.Host {
    private static final int MOST_LINES_WAITING = 64;

    JoiningAgent(AgentComponents agent) {
        this(agent, new SerialExecutor(MOST_LINES_WAITING));
    }

    @Override
    public void run(Runnable task) {
        AgentThreads.run(task);
    }

    @Override
    public void log(Runnable line) {
        var unused = lines.offer(line);
    }

    @Override
    public void linkedTo(String url) {
        agent.standing().linkedTo(url);
    }

    @Override
    public boolean hasShare() {
        return !agent.reconfigurer().leases().shares().budgets().isEmpty();
    }
}
