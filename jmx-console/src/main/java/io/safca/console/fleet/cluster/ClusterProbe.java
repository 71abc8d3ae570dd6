package io.safca.console.fleet.cluster;

import static io.safca.protocol.mbean.ProbeAttribute.AGGREGATOR;
import static io.safca.protocol.mbean.ProbeAttribute.CHILDREN;
import static io.safca.protocol.mbean.ProbeAttribute.FILTER;
import static io.safca.protocol.mbean.ProbeAttribute.LEVEL;
import static io.safca.protocol.mbean.ProbeAttribute.PARENTS;
import static io.safca.protocol.mbean.ProbeAttribute.PROBLEM;
import static io.safca.protocol.mbean.ProbeAttribute.RENEWALS;
import static io.safca.protocol.mbean.ProbeAttribute.SCHEDULE;
import static io.safca.protocol.mbean.ProbeAttribute.STATE;
import static io.safca.protocol.mbean.ProbeAttribute.VALUE;
import static io.safca.protocol.mbean.ProbeAttribute.VALUES;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One probe of a cluster. Its histograms are merged when it is first read, so one that nobody reads costs little. */
public final class ClusterProbe {
    static final String STARTED = "STARTED";
    static final String MISSING = "MISSING";

    final String id;

    /** What a path may call it. */
    final String name;

    final List<ClusterProbe> children = new ArrayList<>();
    final List<ClusterProbe> parents = new ArrayList<>(2);
    final ClusterLevel level;
    final Reading reading;

    /** Guarded by this. */
    private @Nullable JsonObject json;

    /**
     * What a probe shows.
     *
     * @param values null where they are its measurements
     */
    record Reading(
            boolean missing,
            String problem,
            List<MergeableFigures> figures,
            @Nullable Map<String, Double> values) {}

    ClusterProbe(String id, String name, ClusterLevel level, Reading reading) {
        this.id = id;
        this.name = name;
        this.level = level;
        this.reading = reading;
    }

    ClusterProbe adopt(ClusterProbe child) {
        children.add(child);
        child.parents.add(this);
        return child;
    }

    /** As {@code probes --json} prints it. The caller must not change it. */
    public synchronized JsonObject json() {
        if (json == null) {
            json = AnswerFields.named(id, attributes());
        }
        return json;
    }

    private JsonObject attributes() {
        JsonObject attributes = MergeableFigures.merge(reading.figures);
        if (reading.missing) {
            MergeableFigures.blank(attributes);
        }
        Map<String, Double> own = reading.values;
        JsonObject values = own == null && !reading.missing ? attributes.deepCopy() : new JsonObject();
        if (own != null) {
            own.forEach(values::addProperty);
        }
        attributes.add(VALUES.key(), values);
        attributes.addProperty(
                VALUE.key(),
                own == null || own.isEmpty() ? null : own.values().iterator().next());
        attributes.addProperty(LEVEL.key(), level.name());
        attributes.addProperty(STATE.key(), reading.missing ? MISSING : STARTED);
        attributes.addProperty(PROBLEM.key(), reading.problem);
        attributes.add(
                CHILDREN.key(),
                AnswerFields.array(children.stream().map(each -> each.id).toList()));
        attributes.add(
                PARENTS.key(),
                AnswerFields.array(parents.stream().map(each -> each.id).toList()));
        attributes.addProperty(AGGREGATOR.key(), "merge");
        attributes.addProperty(FILTER.key(), "all");
        attributes.addProperty(SCHEDULE.key(), "live");
        attributes.addProperty(RENEWALS.key(), 0);
        return attributes;
    }
}
