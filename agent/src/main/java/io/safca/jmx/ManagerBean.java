package io.safca.jmx;

import io.safca.config.Script;
import io.safca.model.Event;
import io.safca.model.Mode;
import java.util.List;

/** The agent as a whole. */
record ManagerBean(Backstage agent) implements ManagerMXBean {
    @Override
    public String getMode() {
        return agent.reconfigurer().mode().toString();
    }

    @Override
    public void setMode(String mode) {
        agent.modeSwitch().accept(Mode.parse(String.valueOf(mode)));
    }

    @Override
    public String getVersion() {
        return agent.version();
    }

    @Override
    public int getBudget() {
        return agent.budget().configured();
    }

    @Override
    public int getBorrowedThreads() {
        return agent.budget().drawn();
    }

    @Override
    public long getLastSequence() {
        return agent.events().lastSequence();
    }

    @Override
    public String reconfigure(String script) {
        return agent.applyForOperator(Script.parse(String.valueOf(script)));
    }

    @Override
    public List<EventData> eventsSince(long sequence) {
        return agent.events().since(sequence).stream().map(ManagerBean::data).toList();
    }

    private static EventData data(Event event) {
        return new EventData(
                event.sequence(),
                event.time().toEpochMilli(),
                event.pool(),
                event.who(),
                event.subject(),
                event.from(),
                event.to(),
                event.reason());
    }
}
