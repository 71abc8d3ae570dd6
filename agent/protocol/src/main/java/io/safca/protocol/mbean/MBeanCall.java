package io.safca.protocol.mbean;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** An operation with its arguments, for a client that sends it by name. */
public record MBeanCall(String operation, List<Object> arguments) {
    /** Takes the one call that {@code call} makes on the interface, so that the compiler checks its name and its arguments. */
    public static <T> MBeanCall of(Class<T> api, Consumer<T> call) {
        List<MBeanCall> calls = new ArrayList<>();
        call.accept(api.cast(Proxy.newProxyInstance(
                api.getClassLoader(), new Class<?>[] {api}, (self, method, args) -> {
                    calls.add(new MBeanCall(method.getName(), args == null ? List.of() : List.of(args)));
                    return null;
                })));
        if (calls.size() != 1) {
            throw new IllegalArgumentException("one call was expected, and not " + calls);
        }
        return calls.get(0);
    }

    public static MBeanCall ofManager(Consumer<ManagerMXBean> call) {
        return of(ManagerMXBean.class, call);
    }

    public static MBeanCall ofPool(Consumer<PoolMXBean> call) {
        return of(PoolMXBean.class, call);
    }
}
