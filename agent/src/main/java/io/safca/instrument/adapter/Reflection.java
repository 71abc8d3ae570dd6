package io.safca.instrument.adapter;

import io.safca.thread.Privileged;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the private members of other people's classes. Reflection links at once, where a method handle would spin
 * classes at its first use, on a worker's way out. A member that is missing is a {@link LinkageError}.
 */
public final class Reflection {
    private Reflection() {}

    /** The class of that name, which is {@code type} or one above it. */
    public static Class<?> superclass(Class<?> type, String name) {
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            if (each.getName().equals(name)) {
                return each;
            }
        }
        throw new IllegalArgumentException(type.getName() + " is no " + name);
    }

    public static Field field(Class<?> owner, String name) {
        return Privileged.get(() -> {
            try {
                Field field = owner.getDeclaredField(name);
                field.setAccessible(true);
                return field;
            } catch (NoSuchFieldException e) {
                throw new LinkageError(owner.getName() + " has no field " + name, e);
            }
        });
    }

    public static Method method(Class<?> owner, String name, Class<?>... parameters) {
        return Privileged.get(() -> {
            try {
                Method method = owner.getDeclaredMethod(name, parameters);
                method.setAccessible(true);
                return method;
            } catch (NoSuchMethodException e) {
                throw new LinkageError(owner.getName() + " has no method " + name, e);
            }
        });
    }

    /** Loads a class as {@code neighbour} would, which has it woven, and does not initialise it. Null if that version has none. */
    public static @Nullable Class<?> classBeside(Class<?> neighbour, String name) {
        return Privileged.<@Nullable Class<?>>get(() -> {
            try {
                return Class.forName(name, false, neighbour.getClassLoader());
            } catch (ClassNotFoundException e) {
                return null;
            }
        });
    }

    public static Class<?> nested(Class<?> owner, String name) {
        Class<?> nested = classBeside(owner, owner.getName() + "$" + name);
        if (nested == null) {
            throw new LinkageError(owner.getName() + " has no class " + name);
        }
        return nested;
    }

    public static int readInt(Field field, Object owner) {
        try {
            return field.getInt(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Object read(Field field, Object owner) {
        return Objects.requireNonNull(readNullable(field, owner));
    }

    public static @Nullable Object readNullable(Field field, @Nullable Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void write(Field field, Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What the method throws comes through. */
    public static Object invoke(Method method, Object owner, @Nullable Object... arguments) {
        try {
            return method.invoke(owner, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
