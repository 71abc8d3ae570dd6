package io.safca.demo.cli;

import io.safca.protocol.Durations;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an argument as the agent reads a duration in its options. It may be zero. */
public final class DurationConverter implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        return Durations.read(text)
                .orElseThrow(
                        () -> new TypeConversionException("'" + text + "' is not a duration such as 250ms, 5s or 10m"));
    }
}
