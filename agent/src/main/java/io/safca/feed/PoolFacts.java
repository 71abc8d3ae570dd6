package io.safca.feed;

import io.safca.model.IncidentStatus;
import io.safca.pool.Pool;
import io.safca.probe.JvmProbe;
import io.safca.probe.PoolProbe;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Facts;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.definition.Variables;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Deadline;
import io.safca.protocol.settings.Threshold;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.settings.EffectiveSettings;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool as an expression sees it. It never calls the application, since it is read under the reconfigurer's monitor and on
 * the application's threads.
 */
public final class PoolFacts implements Facts {
    private final Pool pool;
    private final JvmProbe jvm;
    private final Supplier<EffectiveSettings> effective;
    private final Supplier<Architecture> architecture;

    public PoolFacts(
            Pool pool, JvmProbe jvm, Supplier<EffectiveSettings> effective, Supplier<Architecture> architecture) {
        this.pool = pool;
        this.jvm = jvm;
        this.effective = effective;
        this.architecture = architecture;
    }

    @Override
    public @Nullable Object get(String variable) {
        Object value =
                variable.startsWith(Variables.POOL) ? attribute(variable.substring(Variables.POOL.length())) : null;
        return value instanceof Number number ? (Object) number.doubleValue() : value;
    }

    private @Nullable Object attribute(String name) {
        return switch (name) {
            case "name" -> pool.name().toString();
            case "architecture" -> architecture.get().name();
            case "architectures" -> pool.shape().architectures();
            case "policy" -> effective.get().settings().policy().toString();
            case "mode" -> effective.get().settings().mode().toString();
            case "verdict" ->
                Optional.ofNullable(jvm.of(pool))
                        .map(probe -> probe.assessment().verdict())
                        .orElse(Verdict.IDLE)
                        .name();
            case "cause" -> incidents().cause();
            case "causeKind" -> incidents().causeKind();
            case "incidents" -> incidents().count();
            case "kind" -> pool.shape().kind().name();
            case "kindReason" -> pool.shape().reason();
            case "deadline" ->
                Deadline.format(effective.get().settings().deadline().nanos());
            case "late" -> effective.get().settings().deadline().late().toString();
            case "domains" -> effective.get().domains();
            case "managed" -> effective.get().managed();
            case "pinned" -> effective.get().pin() != null;
            case "pinSecondsLeft" -> effective.get().pinSecondsLeft();
            case "size" -> pool.shape().size() + effective.get().standingLoan();
            case "standingLoan" -> effective.get().standingLoan();
            case "learnedLimit" -> effective.get().learnedLimit();
            case "ceiling" -> effective.get().ceiling();
            case "queueCapacity" -> pool.shape().capacity();
            case "flips" -> pool.history().flips();
            default -> number(name);
        };
    }

    private IncidentStatus incidents() {
        PoolProbe probe = jvm.of(pool);
        return probe == null ? IncidentStatus.NONE : probe.incidents();
    }

    private @Nullable Double number(String name) {
        Measure measure = Measure.BY_NAME.get(name);
        if (measure != null) {
            return PoolProbe.quickView(pool, jvm.of(pool)).measure(measure);
        }
        return Arrays.stream(Threshold.values())
                .filter(threshold -> Text.camelCase(threshold).equals(name))
                .map(threshold -> effective.get().settings().thresholds().get(threshold))
                .findFirst()
                .orElse(null);
    }
}
