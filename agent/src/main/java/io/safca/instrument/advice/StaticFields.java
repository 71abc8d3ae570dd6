package io.safca.instrument.advice;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One field for each class, which the class itself keeps. {@link ServerDispatcher} is hidden, and so can have no inner class. */
final class StaticFields extends ClassValue<AtomicReference<@Nullable Object>> {
    @Override
    protected AtomicReference<@Nullable Object> computeValue(Class<?> type) {
        return new AtomicReference<>();
    }
}
