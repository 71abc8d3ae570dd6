package io.safca.endpoint;

import static io.safca.endpoint.Request.State.HELD;
import static io.safca.endpoint.Request.State.REFUSED;
import static io.safca.endpoint.Request.State.RUNNING;
import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdmissionTest extends AdmissionFixture {
    @Test
    void aHealthyEndpointMayUseAllThatThePoolLends() {
        serve("/orders", 40, RUN);

        assertThat(arrive("/orders", mostRunning)).allMatch(request -> request.state() == RUNNING);
        assertThat(arrive("/health").state()).as("limits do not add up").isEqualTo(HELD);
    }

    @Test
    void aSlowEndpointsRequestsAreHeldInOrderAndOthersPass() {
        List<Request> hung = hang("/orders");
        List<Request> held = arrive("/orders", 2);

        assertThat(arrive("/health").state()).isEqualTo(RUNNING);
        assertThat(held).extracting(Request::state).containsExactly(HELD, HELD);

        end(hung.get(0), 200);

        assertThat(held).extracting(Request::state).containsExactly(RUNNING, HELD);
    }

    @Test
    void aStalledEndpointLetsAFewMoreInTheNewestFirst() {
        hang("/orders");
        List<Request> held = arrive("/orders", 5);

        pass(60 * SECOND);

        assertThat(held).extracting(Request::state).containsExactly(HELD, HELD, HELD, RUNNING, RUNNING);
    }

    @Test
    void probesBeyondTheSizeStopOnceOneHasFailed() {
        hang("/orders");
        Request probe = arrive("/orders");
        pass(SECOND);
        assertThat(probe.state()).isEqualTo(RUNNING);

        end(probe, 502);
        Request next = arrive("/orders");
        pass(60 * SECOND);

        assertThat(next.state()).isEqualTo(HELD);
    }

    @Test
    void oneLongRequestDoesNotGetTheNextOneRefused() {
        admission.follow(new AdmissionRules(true, SECOND, true, Map.of()), now);
        serve("/file", 40, RUN);
        arrive("/file");
        pass(2 * SECOND);

        assertThat(admission.arrive("GET", "/file", now - MILLI, true, now).state())
                .isEqualTo(RUNNING);
    }

    @Test
    void anEndpointThatEndedRequestsAsItTurnedSlowHasNotStalled() {
        serve("/orders", 40, RUN);
        List<Request> slow = arrive("/orders", SIZE);
        pass(200 * MILLI);
        assertThat(state("GET /orders").slow()).isFalse();

        end(slow.get(0), 200);
        pass(100 * MILLI);

        assertThat(state("GET /orders")).returns(true, EndpointState::slow).returns(false, EndpointState::stalled);
    }

    @Test
    void anAgeIsNeverNegativeForAReaderWhoseClockIsBehind() {
        serve("/orders", 1, RUN);
        arrive("/orders");
        now -= MILLI;

        assertThat(state("GET /orders").medianAge()).isZero();
    }

    /** Requests end once a second, so the probes keep more of them running than the limit. A plain queue would serve the oldest. */
    @Test
    void probesDoNotKeepTheOldestHeldRequestOut() {
        List<Request> requests = new ArrayList<>(hang("/orders"));
        Request oldest = arrive("/orders");
        requests.addAll(arrive("/orders", 4));
        pass(5 * SECOND);

        for (int second = 0; second < SIZE; second++) {
            end(requests.get(second), 200);
            arrive("/orders", 2);
            pass(SECOND);
        }

        assertThat(oldest.state()).isEqualTo(RUNNING);
    }

    @Test
    void whatEndpointsProvedBeforeTheyHungTogetherDoesNotAddUp() {
        mostRunning = 100;
        List<String> paths = List.of("/a", "/b", "/c", "/d");
        for (String path : paths) {
            serve(path, 40, RUN);
            List<Request> clump = arrive(path, SIZE / 2);
            now += RUN;
            clump.forEach(request -> end(request, 200));
        }
        paths.forEach(this::arrive);
        pass(300 * MILLI);

        assertThat(paths.stream().map(this::arrive)).allMatch(request -> request.state() == HELD);
    }

    @Test
    void aDeadlineAloneDoesNotLimitRequestsThatCanNeverBeLate() {
        admission.follow(new AdmissionRules(false, SECOND, true, Map.of()), now);
        arrive("/stream", SIZE);
        pass(5 * SECOND);

        assertThat(arrive("/stream", SIZE)).allMatch(request -> request.state() == RUNNING);
        hang("/orders");
        mostRunning = 100;
        assertThat(arrive("/orders").state()).isEqualTo(HELD);
    }

    @Test
    void underAnOperatorsLimitAStalledEndpointKeepsItsOrder() {
        admission.follow(new AdmissionRules(true, 0, false, Map.of("GET /orders", SIZE)), now);
        List<Request> hung = hang("/orders");
        List<Request> held = arrive("/orders", 2);
        pass(5 * SECOND);

        end(hung.get(0), 200);

        assertThat(held).extracting(Request::state).containsExactly(RUNNING, HELD);
    }

    @Test
    void aRequestWithinAnOperatorsLimitIsNotRefusedForTheTimeThatOthersTake() {
        admission.follow(new AdmissionRules(true, SECOND, true, Map.of("GET /poll", 2 * SIZE)), now);
        hang("/poll");
        pass(5 * SECOND);

        assertThat(admission.arrive("GET", "/poll", now - MILLI, true, now).state())
                .isEqualTo(RUNNING);
    }

    @Test
    void anEndpointThatFillsThePoolAtItsUsualSpeedIsLimitedAndHasNotStalled() {
        serve("/download", 40, SECOND);
        arrive("/download", SIZE);
        assertThat(state("GET /download").limit()).isEqualTo(EndpointState.NO_LIMIT);

        for (int i = 0; i < 3; i++) {
            now += 100 * MILLI;
            admission.review(now, /* cpuScarce= */ false, /* saturated= */ true);
        }

        assertThat(state("GET /download")).returns(SIZE, EndpointState::limit).returns(false, EndpointState::stalled);
    }

    @Test
    void anUpgradeIsNeverHeldOrRefused() {
        admission.follow(new AdmissionRules(true, SECOND, true, Map.of()), now);
        hang("/orders");

        assertThat(admission
                        .arrive("GET", "/orders", now - 5 * SECOND, false, now)
                        .state())
                .isEqualTo(RUNNING);
    }

    @Test
    void withTheLimitsGoneHeldRequestsEnterNoFasterThanThePoolsSizeAllows() {
        List<Request> hung = hang("/orders");
        List<Request> held = arrive("/orders", 3);

        mostRunning = SIZE;
        admission.follow(AdmissionRules.NONE, now);
        assertThat(held).allMatch(request -> request.state() == HELD);
        end(hung.get(0), 200);

        assertThat(held).extracting(Request::state).containsExactly(RUNNING, HELD, HELD);
    }

    @Test
    void anOperatorsLimitHoldsAHealthyEndpointToo() {
        admission.follow(new AdmissionRules(false, 0, false, Map.of("GET /orders", 1)), now);

        assertThat(arrive("/orders", 2)).extracting(Request::state).containsExactly(RUNNING, HELD);
    }

    @Test
    void aHeldRequestIsRefusedOnceItCannotEndInTime() {
        admission.follow(new AdmissionRules(true, SECOND, true, Map.of("GET /orders", 1)), now);
        serve("/orders", 40, RUN);
        Request held = arrive("/orders", 2).get(1);

        pass(800 * MILLI);
        assertThat(held.state()).isEqualTo(HELD);
        pass(200 * MILLI);

        assertThat(held.state()).isEqualTo(REFUSED);
        assertThat(state("GET /orders")).returns(1L, EndpointState::refused).returns(0, EndpointState::held);
    }

    @Test
    void soIsOneWhoseEndpointHasHungSinceTheStart() {
        admission.follow(new AdmissionRules(true, SECOND, true, Map.of()), now);
        arrive("/orders", 2 * SIZE);
        pass(SECOND);
        List<Request> held = arrive("/orders", SIZE);

        pass(900 * MILLI);
        assertThat(held.get(0).state()).isEqualTo(HELD);
        pass(200 * MILLI);

        assertThat(held.get(0).state()).isEqualTo(REFUSED);
    }

    @Test
    void aRequestThatHasWaitedTooLongInTheQueueIsRefusedThoughThereIsRoom() {
        admission.follow(new AdmissionRules(true, SECOND, true, Map.of()), now);
        serve("/orders", 40, RUN);

        assertThat(admission
                        .arrive("GET", "/orders", now - 2 * SECOND, true, now)
                        .state())
                .isEqualTo(REFUSED);
    }

    @Test
    void aLateRequestThatIsServedGoesBehindOneThatCanEndInTime() {
        admission.follow(new AdmissionRules(true, SECOND, false, Map.of("GET /orders", 1)), now);
        serve("/orders", 40, RUN);
        Request running = arrive("/orders");
        Request late = admission.arrive("GET", "/orders", now - 2 * SECOND, true, now);
        Request timely = arrive("/orders");

        end(running, 200);
        assertThat(List.of(late, timely)).extracting(Request::state).containsExactly(HELD, RUNNING);
        end(timely, 200);

        assertThat(late.state()).isEqualTo(RUNNING);
    }

    @Test
    void theSlowFirstRequestsAfterAStartDoNotBecomeTheCalmRunTime() {
        serve("/orders", 1, 3 * SECOND);
        serve("/orders", 40, 400 * MILLI);
        serve("/orders", 100, RUN);

        assertThat(state("GET /orders").calmRun()).isEqualTo(RUN);
    }

    @Test
    void aQuickEndpointDoesNotEndTooSoonBecauseAnotherIsSlower() {
        serve("/orders", 40, RUN);
        serve("/health", 40, MILLI);
        Request health = arrive("/health");
        Request order = arrive("/orders");
        now += MILLI;

        assertThat(end(health, 200)).isEqualTo(Admission.Ending.USUAL);
        assertThat(end(order, 200)).isEqualTo(Admission.Ending.TOO_SOON);
    }

    @Test
    void norBecauseItHasNoHistoryOrItsFirstRequestsWereSlow() {
        serve("/orders", 40, RUN);
        assertThat(end(arrive("/missing"), 404)).isEqualTo(Admission.Ending.USUAL);

        for (long millis : new long[] {90, 30, 2, 2, 2, 2}) {
            Request health = arrive("/health");
            now += millis * MILLI;
            assertThat(end(health, 200)).isEqualTo(Admission.Ending.USUAL);
        }
    }

    @Test
    void norBecauseItsWholeFirstBatchWasMostlyWarmUp() {
        serve("/health", 10, MILLI);
        serve("/health", 22, 20 * MILLI);
        Request health = arrive("/health");
        now += MILLI;

        assertThat(end(health, 200)).isEqualTo(Admission.Ending.USUAL);
    }

    @Test
    void anEndpointWithAShortHistoryDoesNotLearnAnIncidentAsCalm() {
        serve("/orders", 5, RUN);
        List<Request> slow = arrive("/orders", SIZE);
        pass(SECOND);
        arrive("/orders", 2 * SIZE);

        slow.forEach(request -> end(request, 200));

        assertThat(state("GET /orders").calmRun()).isEqualTo(RUN);
    }

    @Test
    void anEndpointRecoversOnceItsRequestsAreQuickAgain() {
        hang("/orders").forEach(request -> end(request, 200));
        assertThat(state("GET /orders").slow()).isTrue();

        pass(2 * SECOND);

        assertThat(state("GET /orders").slow()).isFalse();
    }

    @Test
    void onceARequestOfASlowEndpointHasBeenLateTheNextGetsLessTime() {
        admission.follow(new AdmissionRules(true, SECOND, true, Map.of("GET /orders", 1)), now);
        serve("/orders", 40, RUN);
        arrive("/orders", 2);
        pass(SECOND);

        Request next = arrive("/orders");
        pass(500 * MILLI);
        assertThat(next.state()).isEqualTo(HELD);
        pass(100 * MILLI);

        assertThat(next.state()).isEqualTo(REFUSED);
    }

    @Test
    void anEndpointSharesTheSlowOnesSizeUntilItHasEndedARequest() {
        serve("/quotes", 40, 20 * RUN);
        hang("/orders");

        List<Request> quotes = arrive("/quotes", SIZE);
        assertThat(quotes).extracting(Request::state).containsExactly(RUNNING, RUNNING, HELD, HELD);
        end(quotes.get(0), 200);

        assertThat(quotes.subList(1, SIZE)).extracting(Request::state).containsOnly(RUNNING);
    }

    @Test
    void anEndpointThatOnlyRedirectsIsFreeOnceItHasEndedARequest() {
        hang("/orders");
        List<Request> links = arrive("/link", SIZE);

        end(links.get(0), 302);

        assertThat(links.subList(1, SIZE)).extracting(Request::state).containsOnly(RUNNING);
    }

    @Test
    void anEndpointThatIsAlwaysSlowDoesNotClearTheSuspectsOfALaterIncident() {
        arrive("/poll");
        pass(SECOND);
        serve("/quotes", 40, 20 * RUN);
        hang("/orders");

        assertThat(arrive("/quotes", SIZE)).extracting(Request::state).contains(HELD);
    }

    @Test
    void requestsThatAllFailDoNotRaiseTheLimit() {
        mostRunning = 100;
        var requests = new ArrayList<>(hang("/orders"));
        for (int round = 0; round < 100; round++) {
            List<Request> running =
                    requests.stream().filter(each -> each.state() == RUNNING).toList();
            assertThat(running).hasSizeLessThanOrEqualTo(SIZE);
            requests.addAll(arrive("/orders", 2 * SIZE));
            running.forEach(request -> end(request, 504));
            pass(300 * MILLI);
        }
    }

    /** The others keep ending requests, so a bare pool would give the inner call a thread. */
    @Test
    void anEndpointThatCallsItselfIsServedAmongManySlowOnes() {
        mostRunning = 100;
        List<String> paths = List.of("/a", "/b", "/c", "/d", "/e", "/f", "/g", "/h");
        paths.forEach(path -> serve(path, 40, MILLI));
        serve("/self", 40, MILLI);
        var others = new ArrayList<>(paths.stream().map(this::arrive).toList());
        keepBusy(paths, others);

        Request inner = arrive("/self", 2).get(1);
        assertThat(inner.state()).isEqualTo(HELD);
        keepBusy(paths, others);

        assertThat(inner.state()).isEqualTo(RUNNING);
    }

    /** For 2 s, each path's running request gives way to the next ten times a second. */
    private void keepBusy(List<String> paths, List<Request> running) {
        for (int round = 0; round < 20; round++) {
            pass(100 * MILLI);
            for (int i = 0; i < paths.size(); i++) {
                end(running.set(i, arrive(paths.get(i))), 200);
            }
        }
    }

    @Test
    void aSlowEndpointThatThenHangsIsStalled() {
        List<Request> slow = hang("/orders");
        end(slow.get(0), 200);
        pass(100 * MILLI);
        assertThat(state("GET /orders").stalled()).isFalse();

        pass(2 * SECOND);

        assertThat(state("GET /orders").stalled()).isTrue();
    }

    @Test
    void aFirstBatchOfSlowRequestsIsNotTheCalmRunTime() {
        serve("/orders", 32, 5 * RUN);
        serve("/orders", 32, RUN);

        assertThat(state("GET /orders").calmRun()).isEqualTo(RUN);
    }
}
