package io.safca.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import io.safca.protocol.config.DefinitionSyntax;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.definition.Rule;
import io.safca.protocol.script.PoolName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RulesTest implements RuleEffects {
    private final RuleRegistry registry = new RuleRegistry(this);
    private final Deque<Runnable> queued = new ArrayDeque<>();
    private final List<String> trace = new ArrayList<>();
    private long now = 1;
    private int room = Integer.MAX_VALUE;
    private boolean onRuleThread;
    private Runnable duringCondition = () -> {};

    @Override
    public long now() {
        return now;
    }

    @Override
    public boolean separately(Runnable job) {
        return queued.size() < room && queued.add(job);
    }

    @Override
    public void perform(ActiveRule rule, Rule.Action action, RuleEvent event) {
        String text = ((Rule.Action.Log) action).text();
        if (text.equals("overflow")) {
            throw new StackOverflowError();
        }
        note(text + (event.get("event.count").equals(1.0) ? "" : "x" + ((Double) event.get("event.count")).intValue()));
    }

    @Override
    public void disabled(ActiveRule rule, String why) {
        trace.add(why);
    }

    @Override
    public void actionFailed(ActiveRule rule, String why) {
        trace.add(why);
    }

    private void note(String step) {
        trace.add(step + (onRuleThread ? "'" : ""));
    }

    private void runRuleThread() {
        onRuleThread = true;
        while (!queued.isEmpty()) {
            queued.poll().run();
        }
        onRuleThread = false;
    }

    private RuleEvent event(String pool, int cascade) {
        return new RuleEvent(
                pool,
                Map.of(),
                variable -> {
                    note("if");
                    Runnable once = duringCondition;
                    duringCondition = () -> {};
                    once.run();
                    return 1.0;
                },
                cascade);
    }

    private ActiveRule define(String... rules) {
        registry.update(new DefinitionSet(
                DefinitionSyntax.parse("domains: {shop: [orders]}\nrules: [" + String.join(",", rules) + "]")));
        return registry.rules().get(0);
    }

    /**
     * Two tasks begin before the first condition has been evaluated, and then end one after the other. A prime marks the
     * rules' own thread, which runs at each bar. No two traces are the same.
     */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            instance; immediate; same;     begin if begin if do do | end | end |
            instance; immediate; separate; begin begin | if' do' if' do' end | end |
            instance; deferred;  same;     begin begin | end if do | end if do |
            instance; deferred;  separate; begin begin | end | if' do' end | if' do'
            instance; delayed;   same;     begin if begin if | end do | end do |
            instance; delayed;   separate; begin begin | if' if' end | do' end | do'
            set;      immediate; same;     begin if begin dox2 | end | end |
            set;      immediate; separate; begin begin | if' dox2' end | end |
            set;      deferred;  same;     begin begin | end if dox2 | end |
            set;      deferred;  separate; begin begin | end | if' dox2' end |
            set;      delayed;   same;     begin if begin | end dox2 | end |
            set;      delayed;   separate; begin begin | if' end | dox2' end |
            """)
    void eachOfTheTwelveCombinationsHasItsOwnTrace(
            String processing, String execution, String activity, String expected) {
        ActiveRule rule =
                define("{name: r, on: task, if: pool.size > 0, log: do, processing: %s, execution: %s, activity: %s}"
                        .formatted(processing, execution, activity));
        ActiveRule.Firing[] waiting = new ActiveRule.Firing[2];
        Runnable second = () -> {
            duringCondition = () -> {};
            trace.add("begin");
            waiting[1] = rule.begin(event("orders", 0));
        };
        duringCondition = second;
        trace.add("begin");
        waiting[0] = rule.begin(event("orders", 0));
        if (duringCondition == second) {
            second.run();
        }
        for (ActiveRule.Firing firing : waiting) {
            trace.add("|");
            runRuleThread();
            trace.add("end");
            rule.end(event("orders", 0));
            if (firing != null) {
                firing.end();
            }
        }
        trace.add("|");
        runRuleThread();

        assertThat(String.join(" ", trace)).isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource(Rule.Execution.class)
    void aFalseConditionDoesNothingAndClosesItsSet(Rule.Execution execution) {
        ActiveRule rule = define(
                "{name: r, on: sample, if: pool.size > 5, log: do, processing: set, execution: " + execution + "}");
        for (int i = 0; i < 2; i++) {
            rule.happen(event("orders", 0));
            runRuleThread();
        }

        assertThat(trace).containsExactly("if'", "if'");
    }

    @Test
    void rulesGoByPriorityAndThenAsDeclaredForThePoolsThatTheyMatch() {
        define(
                "{name: a, on: sample, log: x}",
                "{name: b, on: sample, log: x, priority: -1, match: 'ma*'}",
                "{name: c, on: sample, log: x, priority: 5, match: shop}",
                "{name: d, on: sample, log: x}",
                "{name: e, on: task, log: x}");

        assertThat(registry.listeningTo(Rule.Occasion.SAMPLE, new PoolName("orders", 2, "")))
                .map(each -> each.rule().name())
                .containsExactly("c", "a", "d");
        assertThat(registry.listeningTo(Rule.Occasion.SAMPLE, new PoolName("mail", 1, "")))
                .map(each -> each.rule().name())
                .containsExactly("a", "d", "b");
    }

    @Test
    void aCoolDownIsForOnePoolAndHoldsForFiringsThatAreQueuedAlready() {
        ActiveRule rule = define("{name: r, on: sample, log: do, cool-down: 10s}");
        Stream.of("orders", "orders", "mail").forEach(pool -> rule.happen(event(pool, 0)));
        runRuleThread();
        assertThat(rule.firings()).isEqualTo(2);

        now += 10 * Nanos.SECOND - 1;
        rule.happen(event("orders", 0));
        assertThat(queued).isEmpty();
        now += 1;
        rule.happen(event("orders", 0));
        runRuleThread();
        assertThat(rule.firings()).isEqualTo(3);
    }

    @Test
    void theNinthRuleOfACascadeIsDisabled() {
        ActiveRule rule = define("{name: r, on: reconfiguration, log: do, activity: same}");
        rule.happen(event("orders", 7));
        rule.happen(event("orders", 8));

        assertThat(rule.firings()).isEqualTo(1);
        assertThat(rule.failure()).contains("cascade of more than 8");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"if: 1 / (int(pool.size) - 1) > 0, log: do;by zero", "log: overflow;StackOverflowError"})
    void aRuleThatFailsIsDisabledAndReportedOnceUntilItIsEnabledOrChanged(String body, String cause) {
        String text = "{name: r, on: task, activity: same, " + body + "}";
        ActiveRule rule = define(text);
        rule.happen(event("orders", 0));
        rule.happen(event("orders", 0));

        assertThat(trace).filteredOn(step -> step.contains(cause)).hasSize(1);
        assertThat(registry.anyListensTo(Rule.Occasion.TASK)).isFalse();
        assertThat(define(text).enabled()).as("after a reload").isFalse();
        rule.enable();
        assertThat(registry.anyListensTo(Rule.Occasion.TASK)).isTrue();
    }

    @Test
    void aFullQueueDropsTheEventAndLeavesNoSetOpen() {
        ActiveRule rule = define("{name: r, on: sample, log: do, processing: set}");
        room = 0;
        rule.happen(event("orders", 0));
        room = 1;
        rule.happen(event("orders", 0));
        runRuleThread();

        assertThat(List.of(rule.dropped(), rule.firings())).containsExactly(1L, 1L);
    }

    @Test
    void alertsPastTenASecondAreDropped() {
        ActiveRule rule = define("{name: r, on: task, notify: x}");
        assertThat(IntStream.range(0, 25).filter(unused -> rule.mayAlert())).hasSize(10);
        now += Nanos.SECOND;

        assertThat(rule.mayAlert()).isTrue();
        assertThat(rule.dropped()).isEqualTo(15);
    }

    @Test
    void aRemovedRuleDoesNothingOfWhatWasQueued() {
        define("{name: r, on: sample, log: do}").happen(event("orders", 0));
        registry.update(DefinitionSet.EMPTY);
        runRuleThread();

        assertThat(trace).isEmpty();
    }
}
