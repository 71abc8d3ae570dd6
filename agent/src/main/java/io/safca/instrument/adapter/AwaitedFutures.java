package io.safca.instrument.adapter;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RunnableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which parked workers wait for a queued task. A worker in {@code get} is parked on the future itself, which is the
 * task or is wrapped by it. One in a {@link CompletableFuture} is parked on a node among that future's dependents, so the search
 * follows those from the future that the task will complete. A task that merely refers to a future proves nothing.
 */
public final class AwaitedFutures {
    private static final int MOST_TASKS = 100_000;
    private static final int MOST_WRAPPERS = 5;

    private static final Class<?> COMPLETION = Reflection.nested(CompletableFuture.class, "Completion");
    private static final Class<?> CO_COMPLETION = Reflection.nested(CompletableFuture.class, "CoCompletion");
    private static final Field DEPENDENTS = Reflection.field(CompletableFuture.class, "stack");
    private static final Field NEXT = Reflection.field(COMPLETION, "next");
    private static final Field ACTION =
            Reflection.field(Reflection.nested(CompletableFuture.class, "UniWhenComplete"), "fn");
    private static final Field BASE = Reflection.field(CO_COMPLETION, "base");

    /** The field in which a step of {@link CompletableFuture} holds the future that it completes. */
    private static final List<Field> COMPLETES = Stream.of("UniCompletion", "AsyncSupply", "AsyncRun")
            .map(step -> Reflection.field(Reflection.nested(CompletableFuture.class, step), "dep"))
            .toList();

    private static final Set<Class<?>> TASK_TYPES = Set.of(Runnable.class, Callable.class, RunnableFuture.class);

    /** The fields in which a wrapper holds the task that it runs. */
    private static final ClassValue<List<Field>> WRAPPED = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> wrapper) {
            return Stream.<Class<?>>iterate(wrapper, Objects::nonNull, Class::getSuperclass)
                    .flatMap(type -> Stream.of(type.getDeclaredFields()))
                    .filter(field -> TASK_TYPES.contains(field.getType())
                            && !Modifier.isStatic(field.getModifiers())
                            && field.trySetAccessible())
                    .toList();
        }
    };

    private final Set<Object> blockers;
    private final Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    private final ArrayDeque<Object> futures = new ArrayDeque<>();

    /** {@code blockers} compares by identity. */
    public AwaitedFutures(Set<Object> blockers) {
        this.blockers = blockers;
    }

    public Set<Object> completedBy(Object[] tasks) {
        for (int i = 0; i < Math.min(tasks.length, MOST_TASKS) && found.size() < blockers.size(); i++) {
            unwrap(tasks[i], MOST_WRAPPERS);
            for (Object future = futures.poll(); future != null; future = futures.poll()) {
                followDependents(future);
            }
        }
        return found;
    }

    private void unwrap(@Nullable Object task, int depth) {
        if (task == null || meet(task) || depth == 0) {
            return;
        }
        for (Field field : WRAPPED.get(task.getClass())) {
            unwrap(Reflection.readNullable(field, task), depth - 1);
        }
    }

    /** A step that takes either of two futures may be completed by the other one. */
    private void followDependents(Object future) {
        List<Object> steps = new ArrayList<>();
        for (Object node = Reflection.readNullable(DEPENDENTS, future);
                node != null && visited.add(node);
                node = Reflection.readNullable(NEXT, node)) {
            Object step = CO_COMPLETION.isInstance(node) ? Reflection.readNullable(BASE, node) : node;
            if (step != null && !step.getClass().getSimpleName().startsWith("Or")) {
                steps.add(step);
            }
        }
        if (steps.stream().noneMatch(AwaitedFutures::cancelsTimeout)) {
            steps.forEach(this::meet);
        }
    }

    /** {@code orTimeout} and {@code completeOnTimeout} leave such a step on the future that they will end. */
    private static boolean cancelsTimeout(Object step) {
        Object action = ACTION.getDeclaringClass().isInstance(step) ? Reflection.readNullable(ACTION, step) : null;
        return action != null && action.getClass().getName().equals(CompletableFuture.class.getName() + "$Canceller");
    }

    /** Returns whether it is awaited, or is a step of a {@link CompletableFuture}. */
    private boolean meet(Object candidate) {
        if (blockers.contains(candidate)) {
            found.add(candidate);
            return true;
        }
        for (Field completes : COMPLETES) {
            if (completes.getDeclaringClass().isInstance(candidate)) {
                Object future = Reflection.readNullable(completes, candidate);
                if (future != null) {
                    futures.add(future);
                }
                return true;
            }
        }
        return false;
    }
}
