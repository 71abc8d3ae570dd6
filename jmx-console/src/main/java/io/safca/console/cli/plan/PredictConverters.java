package io.safca.console.cli.plan;

import io.safca.console.predict.BatchMeans;
import io.safca.console.predict.model.Delay;
import io.safca.console.predict.model.DelayModel;
import io.safca.console.predict.model.InstancePool;
import io.safca.console.predict.model.PoolScenario;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of the options of {@code predict} and {@code report}, and says what a wrong one should be. */
final class PredictConverters {
    private PredictConverters() {}

    private abstract static class Parsed<T> implements ITypeConverter<T> {
        private final Function<String, T> parse;

        Parsed(Function<String, T> parse) {
            this.parse = parse;
        }

        @Override
        public T convert(String text) {
            try {
                return parse.apply(text.strip());
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    static final class RunTime extends Parsed<Delay> {
        RunTime() {
            super(Delay::parse);
        }
    }

    static final class Time extends Parsed<Double> {
        Time() {
            super(text -> new Delay(Delay.millis(text), 0).mean());
        }
    }

    static final class TimeOrZero extends Parsed<Double> {
        TimeOrZero() {
            super(Delay::millis);
        }
    }

    static final class Rate extends Parsed<Double> {
        Rate() {
            super(text -> number(text, "", "0.000001", "1000000000"));
        }
    }

    static final class Multiple extends Parsed<Double> {
        Multiple() {
            super(text -> number(text, "x", "0.001", "1000"));
        }
    }

    static final class Burstiness extends Parsed<Double> {
        Burstiness() {
            super(text -> number(text, "", "0", "20"));
        }
    }

    static final class Share extends Parsed<Double> {
        Share() {
            super(text -> text.endsWith("%") ? number(text, "%", "0", "100") / 100 : number(text, "", "0", "0.999"));
        }
    }

    static final class Threads extends Parsed<Integer> {
        Threads() {
            super(text -> whole(text, 1, PoolScenario.MOST_THREADS, ""));
        }
    }

    static final class Tasks extends Parsed<Integer> {
        Tasks() {
            super(text -> whole(text, 10_000, BatchMeans.MOST_TASKS, ""));
        }
    }

    static final class Queue extends Parsed<Integer> {
        Queue() {
            super(text -> text.equalsIgnoreCase("unbounded")
                    ? PoolScenario.UNBOUNDED
                    : whole(text, 0, PoolScenario.UNBOUNDED, ", or `unbounded`"));
        }
    }

    static final class Ceilings extends Parsed<Ceiling> {
        Ceilings() {
            super(Ceiling::parse);
        }
    }

    static final class Architectures extends Parsed<Architecture> {
        Architectures() {
            super(Architecture::named);
        }
    }

    static final class Models extends Parsed<DelayModel> {
        Models() {
            super(text -> choice(text, DelayModel.values()));
        }
    }

    static final class Modes extends Parsed<InstancePool.Mode> {
        Modes() {
            super(text -> choice(text, InstancePool.Mode.values()));
        }
    }

    private static double number(String text, String suffix, String least, String most) {
        if (text.matches("\\d*\\.?\\d+([eE]-?\\d{1,2})?(" + suffix + ")?")) {
            BigDecimal value = new BigDecimal(text.replace(suffix, ""));
            if (value.compareTo(new BigDecimal(least)) >= 0 && value.compareTo(new BigDecimal(most)) <= 0) {
                return value.doubleValue();
            }
        }
        throw new IllegalArgumentException("'" + text + "' is not a number from " + least + " to " + most);
    }

    private static int whole(String text, int least, int most, String orElse) {
        long value = text.matches("\\d{1,10}") ? Long.parseLong(text) : -1;
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a whole number from " + least + " to " + most + orElse);
        }
        return (int) value;
    }

    private static <T> T choice(String text, T[] choices) {
        return Arrays.stream(choices)
                .filter(choice -> choice.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("'" + text + "' is not one of " + Arrays.toString(choices)));
    }
}
