package io.safca.jmx;

import com.google.gson.Gson;
import io.safca.model.Author;
import io.safca.model.Lease;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.probe.PoolProbe;
import io.safca.probe.Probe;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.fleet.DesiredSettings;
import io.safca.protocol.fleet.Shares;
import io.safca.protocol.mbean.FleetMXBean;
import io.safca.protocol.script.Glob;
import io.safca.protocol.script.Script;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.Standing;
import io.safca.reconfig.Leases;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.transaction.FleetSettings;
import io.safca.reconfig.transaction.Participant;
import io.safca.reconfig.transaction.Participant.Proposal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** This JVM as a node. Nothing here calls the application, so a hung one still answers. */
record FleetBean(AgentComponents agent, Participant participant) implements FleetMXBean {
    private static final Pattern GRANT = Pattern.compile("([^=]+)=([1-9]\\d{0,8})");

    FleetBean(AgentComponents agent) {
        this(agent, new Participant(agent.transactions(), agent.reconfigurer(), agent.events()));
    }

    @Override
    public List<ChangeData> getChanges() {
        return participant.changes().stream()
                .map(change -> new ChangeData(
                        change.id(),
                        change.phase().name(),
                        change.script(),
                        change.who(),
                        change.nodes(),
                        change.canary(),
                        participant.holdLeft(change.id()) / Nanos.MILLI))
                .toList();
    }

    @Override
    public List<String> getLeases() {
        return agent.reconfigurer().leases().describe();
    }

    @Override
    public Standing getStanding() {
        return agent.standing().data();
    }

    @Override
    public List<String> getDeadlockedPools() {
        return agent.catalog().probes().entrySet().stream()
                .filter(pool -> pool.getValue().assessment().deadlocked())
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public StepData prepare(
            String id,
            String script,
            long pinSeconds,
            long nodes,
            boolean canary,
            long holdMillis,
            String who,
            String why) {
        Author author = Author.operator(Objects.toString(who, ""), Objects.toString(why, ""));
        String text = String.valueOf(script);
        Proposal proposal =
                new Proposal(String.valueOf(id), text, Script.parse(text), pinSeconds, nodes, canary, author);
        return data(participant.prepare(proposal, TimeUnit.MILLISECONDS.toNanos(holdMillis)));
    }

    @Override
    public StepData commit(String id) {
        return data(participant.commit(String.valueOf(id)));
    }

    @Override
    public StepData settle(String id) {
        return data(participant.settle(String.valueOf(id)));
    }

    @Override
    public StepData abort(String id, String why) {
        return data(participant.abort(String.valueOf(id), Objects.toString(why, "")));
    }

    private static StepData data(Participant.Step step) {
        return new StepData(step.phase().name(), step.lines(), step.pools());
    }

    @Override
    public List<ClaimData> lease(String target, String holder, String threads, String turnOf, long turn, long millis) {
        Glob budget = Glob.parse("target", String.valueOf(target));
        agent.reconfigurer()
                .leases()
                .grant(
                        budget.text(),
                        String.valueOf(holder),
                        grants(Objects.toString(threads, "")),
                        Objects.toString(turnOf, ""),
                        turn,
                        TimeUnit.MILLISECONDS.toNanos(millis));
        return claimsOn(budget);
    }

    @Override
    public Standing follow(String settings) {
        agent.transactions().fleetSettings().follow(new Gson().fromJson(settings, DesiredSettings.class));
        return getStanding();
    }

    @Override
    public RehearsalData rehearse(String script, long pinSeconds) {
        FleetSettings.Rehearsal would =
                agent.transactions().fleetSettings().rehearse(Script.parse(String.valueOf(script)), pinSeconds);
        return new RehearsalData(would.lines(), would.pools(), would.unmatched());
    }

    @Override
    public void share(String shares) {
        Leases leases = agent.reconfigurer().leases();
        Set<String> budgets = new HashSet<>(leases.shares().budgets().keySet());
        leases.share(new Gson().fromJson(shares, Shares.class));
        budgets.addAll(leases.shares().budgets().keySet());
        budgets.forEach(this::claims);
    }

    @Override
    public ClaimsData claims(String target) {
        Shares.Share share = agent.reconfigurer().leases().shares().budgets().get(target);
        return new ClaimsData(
                share == null ? 0 : share.serial(), claimsOn(Glob.parse("target", String.valueOf(target))));
    }

    /** It also has the loop look at each pool, whose lease may have changed. */
    private List<ClaimData> claimsOn(Glob budget) {
        boolean domain = agent.reconfigurer().definitionSet().domain(budget.text()) != null;
        List<ClaimData> claims = new ArrayList<>();
        agent.catalog().probes().forEach((name, probe) -> {
            EffectiveSettings effective = agent.reconfigurer().effective(probe.pool());
            if (!probe.pool().ended()
                    && (domain ? effective.domains().contains(budget.text()) : budget.matches(name))) {
                probe.pool().signal();
                claims.add(claim(name, probe, effective));
            }
        });
        return claims;
    }

    private static Map<String, Integer> grants(String text) {
        Map<String, Integer> threads = new HashMap<>();
        for (String grant : text.split(";", -1)) {
            Matcher parts = GRANT.matcher(grant.strip());
            if (parts.matches()) {
                threads.put(parts.group(1), Integer.parseInt(parts.group(2)));
            } else if (!grant.isBlank()) {
                throw new IllegalArgumentException(Text.quote(grant) + " is not POOL=THREADS, with 1 thread or more");
            }
        }
        return threads;
    }

    private ClaimData claim(String name, PoolProbe probe, EffectiveSettings effective) {
        Pool pool = probe.pool();
        Probe quick = PoolProbe.quickView(pool, probe);
        Gauges gauges = quick.gauges();
        Counts counts = quick.counts();
        Lease.Exploring exploring = agent.reconfigurer().leases().exploring(pool);
        boolean standsDown = effective.pin() == null && pool.shape().reach() == PoolShape.Reach.ROUTED;
        String veto = agent.reconfigurer().veto(pool);
        return new ClaimData(
                name,
                standsDown && veto == null ? 1 : pool.shape().size() + effective.standingLoan(),
                effective.ceiling(),
                Math.max(0, gauges.busy() - gauges.stuck() + probe.assessment().unproven()),
                gauges.queueLength(),
                counts.completed(),
                counts.rejected(),
                exploring.wanted(),
                exploring.used(),
                Objects.toString(effective.watchedBecause(), ""));
    }
}
