package io.safca.instrument.jboss;

import io.safca.instrument.adapter.Reflection;
import io.safca.thread.Privileged;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the queue of one version of the executor. That is a linked list of nodes: tasks, or else waiting workers. */
final class NodeList {
    private static final int LONGEST_WALK = 1 << 20;
    private static final Object[] NO_ARGUMENTS = {};

    private final Class<?> taskNode;
    private final Field next;
    private final Field task;
    private final End head;
    private final End tail;

    /** Reads one end of an executor's list. */
    private interface End {
        Object of(Object executor);
    }

    NodeList(Class<?> pool) {
        taskNode = Reflection.nested(pool, "TaskNode");
        next = Reflection.field(Reflection.nested(pool, "QNode"), "next");
        task = Reflection.field(taskNode, "task");
        head = end(pool, "head", "getHead");
        tail = end(pool, "tail", "getTail");
    }

    /** Up to 3.6 an end is a field, often of a superclass that pads it. Then it has a getter, which from 3.8 on may take the array that holds it. */
    private static End end(Class<?> pool, String name, String getterName) {
        for (Method declared : Privileged.get(pool::getDeclaredMethods)) {
            if (declared.getName().equals(getterName)) {
                Method getter = Reflection.method(pool, getterName, declared.getParameterTypes());
                if (getter.getParameterCount() == 0) {
                    return executor -> Reflection.invoke(getter, executor, NO_ARGUMENTS);
                }
                Field ends = Reflection.field(pool, "unsharedTaskNodes");
                return executor -> Reflection.invoke(getter, executor, new Object[] {Reflection.read(ends, executor)});
            }
        }
        for (Class<?> type = pool; type != null; type = type.getSuperclass()) {
            for (Field declared : Privileged.get(type::getDeclaredFields)) {
                if (declared.getName().equals(name)) {
                    Field field = Reflection.field(type, name);
                    return executor -> Reflection.read(field, executor);
                }
            }
        }
        throw new LinkageError(pool.getName() + " has no " + name);
    }

    Object[] tasks(Object executor) {
        return Stream.iterate(taskAfter(head.of(executor)), Objects::nonNull, this::taskAfter)
                .limit(LONGEST_WALK)
                .map(node -> Reflection.readNullable(task, node))
                .toArray();
    }

    /** A worker clears the node whose task it takes. */
    boolean hasNoTask(Object executor) {
        Object last = tail.of(executor);
        return Reflection.readNullable(task, last) == null && taskAfter(last) == null;
    }

    /** Null at the end of the tasks. A node that has left the list points at itself. */
    private @Nullable Object taskAfter(Object node) {
        Object after = Reflection.readNullable(next, node);
        return after != node && taskNode.isInstance(after) ? after : null;
    }
}
