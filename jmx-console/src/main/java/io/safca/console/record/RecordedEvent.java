package io.safca.console.record;

/** A decision or a change, as the agent logged it. The pool {@code *} is the whole agent. */
public record RecordedEvent(long time, String pool, String who, String subject, String from, String to, String reason) {
    static RecordedEvent of(JsonFields event) {
        return new RecordedEvent(
                event.whole("time"),
                event.text("pool"),
                event.text("who"),
                event.text("subject"),
                event.text("from"),
                event.text("to"),
                event.text("reason"));
    }

    /** Recordings of 0.1.0 give a proposal that subject too. */
    public boolean isSwitch() {
        return subject.equals("architecture") && !reason.startsWith("not done");
    }
}
