package io.safca.jmx;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.protocol.Choices;
import io.safca.protocol.Nanos;
import io.safca.protocol.config.DefinitionSyntax;
import io.safca.protocol.config.Reloader;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.mbean.ManagerMXBean;
import io.safca.protocol.script.Script;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.HistoryPoint;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Overview;
import io.safca.reconfig.settings.Amendment;
import java.util.List;
import java.util.Objects;

/**
 * The agent as a whole.
 *
 * @param publish returns when the MBeans follow the definitions
 */
record ManagerBean(AgentComponents agent, Runnable publish, SnapshotTaker snapshots) implements ManagerMXBean {
    @Override
    public String getMode() {
        return agent.reconfigurer().mode().toString();
    }

    @Override
    public void setMode(String mode) {
        agent.transactions().setMode(Mode.parse(String.valueOf(mode)), Author.OPERATOR);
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
    public List<String> getOverrides() {
        return agent.reconfigurer().amendments().stream()
                .filter(each -> !(each instanceof Amendment.Inclusion))
                .map(each -> each + (each.byRule() ? " (by a rule)" : ""))
                .toList();
    }

    @Override
    public List<String> getDefinitions() {
        return agent.reconfigurer().definitionSet().of(Definition.class).stream()
                .map(each -> each.key() + ": " + each.describe())
                .toList();
    }

    @Override
    public String getConfigProblem() {
        Reloader reloader = agent.reloader();
        return reloader == null ? "" : reloader.problem();
    }

    @Override
    public List<String> getBlindSpots() {
        return agent.blindSpots().texts();
    }

    @Override
    public double getLoopStalledSeconds() {
        return snapshots.loopStalledSeconds();
    }

    @Override
    public String reconfigure(String script) {
        return commit(script, "", "");
    }

    @Override
    public String commit(String script, String who, String why) {
        Author author = Author.operator(Objects.toString(who, ""), Objects.toString(why, ""));
        return agent.transactions().apply(Script.parse(String.valueOf(script)), author);
    }

    @Override
    public String dryRun(String script) {
        return agent.transactions().dryRun(Script.parse(String.valueOf(script)));
    }

    @Override
    public String undo() {
        return published(agent.transactions().undo(because("undo")));
    }

    @Override
    public String reset() {
        return published(agent.transactions().reset(because("reset")));
    }

    private static Author because(String why) {
        return Author.operator("", why);
    }

    @Override
    public String define(String yaml) {
        List<Definition> definitions = DefinitionSyntax.parse(String.valueOf(yaml));
        return published(agent.transactions().define(unused -> definitions, Author.OPERATOR));
    }

    @Override
    public String remove(String type, String name) {
        Definition.Key key = new Definition.Key(
                Choices.parse("type", String.valueOf(type), Definition.Type.class),
                String.valueOf(name).strip());
        return published(agent.transactions().remove(key, Author.OPERATOR));
    }

    @Override
    public String reload() {
        Reloader reloader = agent.reloader();
        if (reloader == null) {
            throw new IllegalArgumentException(
                    "there is no file to read: the agent was started without the option config");
        }
        return published(reloader.reload());
    }

    private String published(String answer) {
        publish.run();
        return answer;
    }

    @Override
    public String findProbe(String path) {
        return published(agent.probes().find(String.valueOf(path)));
    }

    @Override
    public List<EventData> eventsSince(long sequence) {
        return agent.events().since(sequence).stream().map(ManagerBean::data).toList();
    }

    @Override
    public List<Incident> incidents() {
        return agent.incidents().all();
    }

    @Override
    public List<String> poolsWithHistory() {
        return agent.catalog().history().pools();
    }

    @Override
    public List<HistoryPoint> history(String pool, long since) {
        return agent.catalog().history().of(String.valueOf(pool), since, Nanos.now(), System.currentTimeMillis());
    }

    @Override
    public Overview overview(String chosen, String search) {
        Overview overview = OverviewTaker.take(agent, Objects.toString(chosen, ""), Objects.toString(search, ""));
        if (agent.probes().publishPoolsIn(overview.chosen().id())) {
            publish.run();
        }
        return overview;
    }

    @Override
    public String snapshot() {
        return snapshots.document();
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
