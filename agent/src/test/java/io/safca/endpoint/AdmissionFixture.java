package io.safca.endpoint;

import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The admission of a pool of four, on a clock that the test moves. No thread waits: a test reads each request's state. */
abstract class AdmissionFixture implements Capacity {
    static final int SIZE = 4;
    static final long RUN = 50 * MILLI;

    final Admission admission = new Admission(this);
    long now = SECOND;
    int mostRunning = 3 * SIZE;

    AdmissionFixture() {
        admission.follow(new AdmissionRules(true, 0, false, Map.of()), now);
    }

    @Override
    public int size() {
        return SIZE;
    }

    @Override
    public int mostRunning() {
        return mostRunning;
    }

    @Override
    public boolean canDrainQueue() {
        return false;
    }

    Request arrive(String path) {
        return admission.arrive("GET", path, now, true, now);
    }

    List<Request> arrive(String path, int requests) {
        return Stream.generate(() -> arrive(path)).limit(requests).toList();
    }

    Admission.Ending end(Request request, int status) {
        return admission.end(request, status, now);
    }

    /** Requests come one after the other, and each takes that long. */
    void serve(String path, int requests, long run) {
        for (int i = 0; i < requests; i++) {
            Request request = arrive(path);
            now += run;
            end(request, 200);
        }
    }

    /** Lets time pass, with the loop's reviews. */
    void pass(long time) {
        for (long until = now + time; now < until; ) {
            now += 25 * MILLI;
            admission.review(now, false, false);
        }
    }

    /** Teaches the endpoint its run time, and then hangs as many of its requests as the pool's size. */
    List<Request> hang(String path) {
        serve(path, 40, RUN);
        List<Request> hung = arrive(path, SIZE);
        pass(300 * MILLI);
        return hung;
    }

    List<String> names() {
        return admission.states(now, false).stream().map(EndpointState::name).toList();
    }

    EndpointState state(String name) {
        return admission.states(now, false).stream()
                .filter(each -> each.name().equals(name))
                .findAny()
                .orElseThrow();
    }
}
