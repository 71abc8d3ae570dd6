package io.safca.jmx;

import io.safca.model.Event;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.mbean.DescribedBean;
import io.safca.protocol.mbean.ManagerMXBean;
import io.safca.protocol.script.Edit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.management.ListenerNotFoundException;
import javax.management.MBeanInfo;
import javax.management.MBeanNotificationInfo;
import javax.management.Notification;
import javax.management.NotificationBroadcasterSupport;
import javax.management.NotificationEmitter;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;

/** The Manager MBean, which sends each event as a notification of type {@code safca.SUBJECT}, with its fields as user data. */
final class NotifyingManager extends DescribedBean implements NotificationEmitter {
    private static final String[] FIELDS = {"sequence", "time", "pool", "who", "subject", "from", "to", "reason"};

    private final NotificationBroadcasterSupport broadcaster = new NotificationBroadcasterSupport();
    private final ObjectName name;

    NotifyingManager(ManagerBean manager, ObjectName name) {
        super(manager, ManagerMXBean.class);
        this.name = name;
    }

    void send(Event event) {
        long time = event.time().toEpochMilli();
        Notification notification =
                new Notification("safca." + event.subject(), name, event.sequence(), time, event.line());
        OpenType<?>[] types = new OpenType<?>[FIELDS.length];
        Arrays.fill(types, SimpleType.STRING);
        Arrays.fill(types, 0, 2, SimpleType.LONG);
        Object[] values = {
            event.sequence(), time, event.pool(), event.who(), event.subject(), event.from(), event.to(), event.reason()
        };
        try {
            notification.setUserData(new CompositeDataSupport(
                    new CompositeType("Event", "An event", FIELDS, FIELDS, types), FIELDS, values));
        } catch (OpenDataException e) {
            throw new IllegalStateException(e);
        }
        broadcaster.sendNotification(notification);
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        MBeanInfo info = super.getMBeanInfo();
        return new MBeanInfo(
                info.getClassName(),
                info.getDescription(),
                info.getAttributes(),
                null,
                info.getOperations(),
                getNotificationInfo(),
                info.getDescriptor());
    }

    @Override
    public MBeanNotificationInfo[] getNotificationInfo() {
        String[] types = Stream.of(
                        List.of("threads", "config", "include", "exclude", "budget"),
                        Event.REPORTS,
                        Edit.keys(),
                        List.of(Definition.Type.values()))
                .flatMap(List::stream)
                .map(subject -> "safca." + subject)
                .toArray(String[]::new);
        return new MBeanNotificationInfo[] {
            new MBeanNotificationInfo(
                    types, Notification.class.getName(), "A decision or a change: who, when, from, to and why.")
        };
    }

    @Override
    public void addNotificationListener(NotificationListener listener, NotificationFilter filter, Object handback) {
        broadcaster.addNotificationListener(listener, filter, handback);
    }

    @Override
    public void removeNotificationListener(NotificationListener listener) throws ListenerNotFoundException {
        broadcaster.removeNotificationListener(listener);
    }

    @Override
    public void removeNotificationListener(NotificationListener listener, NotificationFilter filter, Object handback)
            throws ListenerNotFoundException {
        broadcaster.removeNotificationListener(listener, filter, handback);
    }
}
