package io.safca.export;

import io.safca.model.Assessment;
import io.safca.model.Event;
import io.safca.protocol.state.Verdict;
import io.safca.thread.SerialExecutor;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/**
 * Switches, other changes and verdicts, for JDK Flight Recorder. Until someone starts the recorder, no class of an event is
 * loaded, since that would start a part of it. The events are committed by a serial executor, so that the loop never waits for it.
 */
public final class FlightEvents {
    private static final boolean POSSIBLE =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private final SerialExecutor executor = new SerialExecutor(1024);

    public void changed(Event event) {
        if (!Event.REPORTS.contains(event.subject()) && recorderRuns()) {
            var unused = executor.offer(() -> Recorder.changed(event));
        }
    }

    public void verdictChanged(String pool, Verdict from, Assessment to) {
        if (recorderRuns()) {
            var unused = executor.offer(() -> Recorder.verdictChanged(pool, from, to));
        }
    }

    private static boolean recorderRuns() {
        return POSSIBLE && FlightRecorder.isInitialized();
    }

    /** Apart, since verifying a method loads the classes of the events that it names. */
    private static final class Recorder {
        static void changed(Event event) {
            if (event.subject().equals("architecture")) {
                SwitchEvent switched = new SwitchEvent();
                switched.who = event.who();
                switched.record(event.pool(), event.from(), event.to(), event.reason());
            } else {
                ChangeEvent change = new ChangeEvent();
                change.who = event.who();
                change.subject = event.subject();
                change.record(event.pool(), event.from(), event.to(), event.reason());
            }
        }

        static void verdictChanged(String pool, Verdict from, Assessment to) {
            new VerdictEvent().record(pool, from.name(), to.verdict().name(), to.why());
        }
    }

    @Category("SAFCA")
    @StackTrace(false)
    abstract static class PoolEvent extends jdk.jfr.Event {
        @Label("Pool")
        String pool = "";

        @Label("From")
        String from = "";

        @Label("To")
        String to = "";

        @Label("Reason")
        String reason = "";

        final void record(String pool, String from, String to, String reason) {
            this.pool = pool;
            this.from = from;
            this.to = to;
            this.reason = reason;
            commit();
        }
    }

    @Name("safca.Switch")
    @Label("Pool Switch")
    @Description("A pool has changed its architecture")
    static final class SwitchEvent extends PoolEvent {
        @Label("Who")
        String who = "";
    }

    @Name("safca.Change")
    @Label("Setting Change")
    @Description("Any other change to a pool, or to the agent")
    static final class ChangeEvent extends PoolEvent {
        @Label("Who")
        String who = "";

        @Label("Subject")
        String subject = "";
    }

    @Name("safca.Verdict")
    @Label("Pool Verdict")
    @Description("A pool's verdict has changed")
    static final class VerdictEvent extends PoolEvent {}
}
