package io.safca.jmx;

import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.probe.PoolProbe;
import io.safca.protocol.Nanos;
import io.safca.protocol.mbean.PoolMXBean;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Deadline;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.Threshold;
import io.safca.reconfig.settings.EffectiveSettings;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whichever pool has a name at the moment. */
final class PoolBean extends MeasurementsBean implements PoolMXBean {
    private final String name;
    private final AgentComponents agent;

    /** The last probe with this name, for a reader that comes as the name is dropped. */
    private volatile PoolProbe last;

    /** Null but in a snapshot, which asks for it once and not for each attribute. */
    private final @Nullable EffectiveSettings held;

    PoolBean(String name, PoolProbe probe, AgentComponents agent) {
        this(name, probe, agent, null);
    }

    PoolBean(String name, PoolProbe probe, AgentComponents agent, @Nullable EffectiveSettings held) {
        this.held = held;
        this.name = name;
        this.last = probe;
        this.agent = agent;
    }

    @Override
    PoolProbe probe() {
        PoolProbe probe = Objects.requireNonNullElse(agent.catalog().get(name), last);
        last = probe;
        return probe;
    }

    private Pool pool() {
        return probe().pool();
    }

    private EffectiveSettings effective() {
        return held != null ? held : agent.reconfigurer().effective(pool());
    }

    private String edit(Edit edit) {
        return agent.transactions()
                .apply(List.of(new Change(new Glob(name), edit, Change.Aim.CHOSEN)), Author.OPERATOR);
    }

    private void set(Object key, Object value) {
        edit(Edit.parse(key.toString(), String.valueOf(value)));
    }

    private double get(Threshold threshold) {
        return effective().settings().thresholds().get(threshold);
    }

    @Override
    public String getArchitecture() {
        return pool().architecture().name();
    }

    @Override
    public void setArchitecture(String architecture) {
        set("architecture", architecture);
    }

    @Override
    public List<String> getArchitectures() {
        return pool().shape().architectures();
    }

    @Override
    public String getPolicy() {
        return effective().settings().policy().toString();
    }

    @Override
    public void setPolicy(String policy) {
        set("policy", policy);
    }

    @Override
    public int getCeiling() {
        return effective().ceiling();
    }

    @Override
    public void setCeiling(int threads) {
        set("ceiling", threads);
    }

    @Override
    public String getMode() {
        return effective().settings().mode().toString();
    }

    @Override
    public void setMode(String mode) {
        set("mode", mode);
    }

    @Override
    public String getVerdict() {
        return probe().assessment().verdict().name();
    }

    @Override
    public String getCause() {
        return probe().incidents().cause();
    }

    @Override
    public String getCauseKind() {
        return probe().incidents().causeKind();
    }

    @Override
    public long getIncidents() {
        return probe().incidents().count();
    }

    @Override
    public String getKind() {
        return pool().shape().kind().name();
    }

    @Override
    public String getKindReason() {
        return pool().shape().reason();
    }

    @Override
    public boolean isManaged() {
        return effective().managed();
    }

    @Override
    public boolean isPinned() {
        return effective().pin() != null;
    }

    @Override
    public long getPinSecondsLeft() {
        return effective().pinSecondsLeft();
    }

    @Override
    public int getSize() {
        return pool().shape().size() + getStandingLoan();
    }

    @Override
    public void setSize(int threads) {
        set("size", threads);
    }

    @Override
    public int getStandingLoan() {
        return effective().standingLoan();
    }

    @Override
    public int getLearnedLimit() {
        return effective().learnedLimit();
    }

    @Override
    public String liftLimit() {
        return agent.transactions().learnedLimits().lift(name, Author.OPERATOR);
    }

    @Override
    public String getDeadline() {
        return Deadline.format(effective().settings().deadline().nanos());
    }

    @Override
    public void setDeadline(String deadline) {
        set("deadline", deadline);
    }

    @Override
    public String getLate() {
        return effective().settings().deadline().late().toString();
    }

    @Override
    public void setLate(String late) {
        set("late", late);
    }

    @Override
    public int getQueueCapacity() {
        return pool().shape().capacity();
    }

    @Override
    public List<String> getDomains() {
        return effective().domains();
    }

    @Override
    public long getFlips() {
        return pool().history().flips();
    }

    @Override
    public int getQueueFull() {
        return (int) get(Threshold.QUEUE_FULL);
    }

    @Override
    public void setQueueFull(int value) {
        set(Threshold.QUEUE_FULL, value);
    }

    @Override
    public int getQueueLow() {
        return (int) get(Threshold.QUEUE_LOW);
    }

    @Override
    public void setQueueLow(int value) {
        set(Threshold.QUEUE_LOW, value);
    }

    @Override
    public double getRateRise() {
        return get(Threshold.RATE_RISE);
    }

    @Override
    public void setRateRise(double value) {
        set(Threshold.RATE_RISE, value);
    }

    @Override
    public double getResponseRise() {
        return get(Threshold.RESPONSE_RISE);
    }

    @Override
    public void setResponseRise(double value) {
        set(Threshold.RESPONSE_RISE, value);
    }

    @Override
    public double getTccAdd() {
        return get(Threshold.TCC_ADD);
    }

    @Override
    public void setTccAdd(double value) {
        set(Threshold.TCC_ADD, value);
    }

    @Override
    public double getTccGain() {
        return get(Threshold.TCC_GAIN);
    }

    @Override
    public void setTccGain(double value) {
        set(Threshold.TCC_GAIN, value);
    }

    @Override
    public double getTccCut() {
        return get(Threshold.TCC_CUT);
    }

    @Override
    public void setTccCut(double value) {
        set(Threshold.TCC_CUT, value);
    }

    @Override
    public double getTccRemove() {
        return get(Threshold.TCC_REMOVE);
    }

    @Override
    public void setTccRemove(double value) {
        set(Threshold.TCC_REMOVE, value);
    }

    @Override
    public String switchTo(String architecture, long seconds) {
        return edit(new Edit.OfPin(Pin.lasting(Architecture.parse(String.valueOf(architecture)), seconds)));
    }

    @Override
    public String resume() {
        return edit(new Edit.OfPin(null));
    }

    @Override
    public String explain() {
        return PoolExplanation.of(
                probe(),
                effective(),
                agent.reconfigurer().veto(pool()),
                agent.reconfigurer().leases().of(pool(), Nanos.now()),
                agent.events());
    }
}
