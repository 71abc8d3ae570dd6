package io.safca.feed;

import io.safca.probe.graph.Resources;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** Hears of each garbage collection until it is closed. Asking for the collectors' beans starts no MBean server. */
final class GcFeed implements NotificationListener {
    private static final String COLLECTION = "com.sun.management.gc.notification";

    private final Consumer<Map<String, ?>> listener;

    GcFeed(Consumer<Map<String, ?>> listener) {
        this.listener = listener;
        emitters().forEach(emitter -> emitter.addNotificationListener(this, null, null));
    }

    private static List<NotificationEmitter> emitters() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(NotificationEmitter.class::isInstance)
                .map(NotificationEmitter.class::cast)
                .toList();
    }

    /** The JVM's one thread for notifications calls this, and the application's listeners after it. */
    @Override
    public void handleNotification(Notification notification, Object handback) {
        try {
            if (notification.getType().equals(COLLECTION)
                    && notification.getUserData() instanceof CompositeData data
                    && data.get("gcInfo") instanceof CompositeData info) {
                Map<String, Object> details = new HashMap<>(Resources.heap());
                details.put("collector", data.get("gcName"));
                details.put("cause", data.get("gcCause"));
                details.put("durationMillis", ((Number) info.get("duration")).doubleValue());
                listener.accept(details);
            }
        } catch (RuntimeException | Error e) {
            // One event is lost, as it may be with a full heap.
        }
    }

    void close() {
        for (NotificationEmitter emitter : emitters()) {
            try {
                emitter.removeNotificationListener(this);
            } catch (ListenerNotFoundException e) {
                // It is not listening, which is what is wanted.
            }
        }
    }
}
