package io.safca.reconfig;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Author;
import io.safca.policy.planner.Planner;
import io.safca.pool.IdlePools;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.config.DefinitionSyntax;
import io.safca.protocol.config.Options;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.script.Script;
import io.safca.protocol.settings.Pin;
import io.safca.reconfig.settings.Constraints;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.transaction.AmendmentStore;
import io.safca.reconfig.transaction.Participant;
import io.safca.reconfig.transaction.Transactions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The execute stage by itself, over pools that have no threads. Constraints see a pool's name, architecture and ceiling. */
public final class ReconfigFixture {
    public final EventLog events = new EventLog();
    public final List<Pool> listed = new ArrayList<>();
    public final Reconfigurer reconfigurer;
    public final Transactions transactions;
    public final Participant participant;
    public final IdlePools pools;
    volatile Runnable asAConstraintIsChecked = () -> {};

    public ReconfigFixture(String options) {
        this(options, AmendmentStore.NONE);
    }

    public ReconfigFixture(String options, AmendmentStore store) {
        Constraints constraints = new Constraints((pool, effective, architecture) -> {
            asAConstraintIsChecked.run();
            return Map.<String, Object>of(
                    "pool.name", pool.name().toString(),
                    "pool.architecture", architecture.name(),
                    "pool.ceiling", (double) effective.ceiling())::get;
        });
        reconfigurer = new Reconfigurer(configuration(options), Planner::opening, constraints, events);
        transactions = new Transactions(reconfigurer, store, events, () -> listed, () -> {});
        participant = new Participant(transactions, reconfigurer, events);
        pools = new IdlePools(reconfigurer::adopt);
    }

    public static Configuration configuration(String argument) {
        Options options = Options.read(argument, new Properties(), Map.of(), jar -> {});
        assertThat(options.problems()).isEmpty();
        return options.configuration();
    }

    public String apply(String script) {
        return transactions.apply(Script.parse(script), Author.OPERATOR);
    }

    public static Participant.Proposal proposal(String id, String script, long pinSeconds) {
        return new Participant.Proposal(id, script, Script.parse(script), pinSeconds, 3, false, Author.OPERATOR);
    }

    public Participant.Step prepare(String id, String script) {
        return participant.prepare(proposal(id, script, 0), 300 * Nanos.SECOND);
    }

    public void pin(String pool, Pin pin) {
        transactions.apply(
                List.of(new Change(new Glob(pool), new Edit.OfPin(pin), Change.Aim.CHOSEN)), Author.OPERATOR);
    }

    public String define(String yaml) {
        return transactions.define(unused -> DefinitionSyntax.parse(yaml), Author.OPERATOR);
    }

    public EffectiveSettings effective(Pool pool) {
        return reconfigurer.effective(pool);
    }
}
