package io.safca.jmx;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.probe.Probe;
import io.safca.probe.graph.ProbeNode;
import io.safca.probe.graph.ProbeState;
import io.safca.probe.graph.Reading;
import io.safca.probe.graph.Topology;
import io.safca.protocol.Choices;
import io.safca.protocol.Spelling;
import io.safca.protocol.config.DefinitionSyntax;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.definition.ProbeDefinition;
import io.safca.protocol.definition.Refusal;
import io.safca.protocol.mbean.ProbeMXBean;
import io.safca.protocol.script.Glob;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Whichever probe has an id at the moment. */
final class ProbeBean extends MeasurementsBean implements ProbeMXBean {
    private final String id;
    private final AgentComponents agent;
    private final Runnable publish;

    /** The last probe with this id, for a reader that comes as the id is dropped. */
    private volatile ProbeNode last;

    ProbeBean(String id, ProbeNode node, AgentComponents agent, Runnable publish) {
        this.id = id;
        this.last = node;
        this.agent = agent;
        this.publish = publish;
    }

    private Topology topology() {
        return agent.probes().topology();
    }

    private ProbeNode node() {
        ProbeNode node = topology().nodes().getOrDefault(id, last);
        last = node;
        return node;
    }

    private Reading reading() {
        return agent.probes().read(node());
    }

    @Override
    Probe probe() {
        return agent.probes().total(node());
    }

    @Override
    public String getLevel() {
        return node().level().name();
    }

    @Override
    public String getState() {
        return reading().state().name();
    }

    @Override
    public String getProblem() {
        return agent.probes().problem(node());
    }

    @Override
    public List<String> getChildren() {
        Topology now = topology();
        return now.children(node()).stream().map(now::id).toList();
    }

    @Override
    public List<String> getParents() {
        Topology now = topology();
        return now.parents(node()).stream().map(now::id).toList();
    }

    @Override
    public Map<String, Double> getValues() {
        return reading().values().get();
    }

    @Override
    public double getValue() {
        return reading().value();
    }

    @Override
    public String getAggregator() {
        return node().aggregator().toString();
    }

    @Override
    public void setAggregator(String aggregator) {
        set("aggregator", aggregator);
    }

    @Override
    public String getFilter() {
        return Objects.requireNonNullElse(node().filter(), "all");
    }

    @Override
    public void setFilter(String filter) {
        set("filter", filter);
    }

    @Override
    public String getSchedule() {
        return node().schedule().toString();
    }

    @Override
    public void setSchedule(String schedule) {
        set("schedule", schedule);
    }

    @Override
    public long getRenewals() {
        return node().renewals();
    }

    private void set(String key, String value) {
        redefine(definition -> {
            if (definition instanceof Domain) {
                throw notDeclared();
            }
            String text = String.valueOf(value).strip();
            return DefinitionSyntax.with(definition, key, text.isEmpty() ? List.of() : List.of(text));
        });
    }

    @Override
    public String addChild(String child) {
        String added = String.valueOf(child).strip();
        return changeChildren((definition, children) -> {
            if (definition instanceof ProbeDefinition && new Glob(added).isLiteral()) {
                children.add(topology().id(topology().find(added)));
            } else {
                children.add(Glob.parse("member", added).text());
            }
        });
    }

    @Override
    public String removeChild(String child) {
        String removed = String.valueOf(child).strip();
        return changeChildren((definition, children) -> {
            if (!children.remove(removed)) {
                throw Refusal.KNOWN_TARGET.because(Spelling.notOneOf("child", removed, children));
            }
        });
    }

    private String changeChildren(BiConsumer<Definition, Set<String>> change) {
        return redefine(definition -> {
            List<Glob> now =
                    definition instanceof Domain domain ? domain.members() : ((ProbeDefinition) definition).children();
            Set<String> children = now.stream().map(Glob::text).collect(Collectors.toCollection(LinkedHashSet::new));
            change.accept(definition, children);
            return DefinitionSyntax.with(
                    definition, definition instanceof Domain ? "pools" : "children", List.copyOf(children));
        });
    }

    private String redefine(UnaryOperator<Definition> change) {
        String done = agent.transactions()
                .define(
                        definitionSet -> {
                            Definition definition = definitionSet.withProbe(id);
                            if (definition == null) {
                                throw notDeclared();
                            }
                            return List.of(change.apply(definition));
                        },
                        Author.OPERATOR);
        publish.run();
        return done;
    }

    private IllegalArgumentException notDeclared() {
        return Refusal.SUPPORTED_CHANGE.because(
                "the agent makes probe " + id + " itself; define one of your own, with this as its child");
    }

    @Override
    public void init() {
        command(ProbeState.Command.INIT);
    }

    @Override
    public void start() {
        command(ProbeState.Command.START);
    }

    @Override
    public void pause() {
        command(ProbeState.Command.PAUSE);
    }

    @Override
    public void resume() {
        command(ProbeState.Command.RESUME);
    }

    @Override
    public void stop() {
        command(ProbeState.Command.STOP);
    }

    @Override
    public void terminate() {
        command(ProbeState.Command.TERMINATE);
    }

    private void command(ProbeState.Command command) {
        agent.probes().command(node(), command);
        agent.events()
                .report(
                        Event.AGENT,
                        Author.OPERATOR,
                        Event.COMMAND,
                        Choices.label(command),
                        "sent down from probe " + id);
    }
}
