package io.safca.pool.limit;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import org.junit.jupiter.api.Test;

class HeapLimitTest {
    private static final long MB = 1_000_000;

    private final HeapLimit heap = new HeapLimit();

    @Test
    void residentsAndLoansTogetherFitInWhatIsFree() {
        heap.taskEnded(10 * MB, Nanos.SECOND);

        heap.limit(0, new FreeHeap.Reading(250 * MB, 214 * MB, 214 * MB), 4, 0);
        assertThat(heap.mostLoan()).isEqualTo(12);

        heap.limit(0, new FreeHeap.Reading(250 * MB, 214 * MB, 214 * MB), 20, 0);
        assertThat(heap.mostLoan()).isZero();
    }

    @Test
    void aHeapThatHasFilledSinceStopsTheLoanFromGrowing() {
        heap.taskEnded(10 * MB, Nanos.SECOND);

        heap.limit(0, new FreeHeap.Reading(600 * MB, 5 * MB, 500 * MB), 4, 3);

        assertThat(heap.mostLoan()).isEqualTo(3);
    }

    @Test
    void runningTasksCountBeforeAnyOfTheirKindHasEnded() {
        heap.taskEnded(1000, Nanos.MILLI);

        heap.limit(10 * MB, new FreeHeap.Reading(250 * MB, 214 * MB, 214 * MB), 4, 0);

        assertThat(heap.mostLoan()).isEqualTo(12);
    }

    @Test
    void quickSmallTasksDoNotHideSlowLargeOnes() {
        heap.taskEnded(10 * MB, Nanos.SECOND);
        for (int i = 0; i < 20; i++) {
            heap.taskEnded(1000, Nanos.MILLI);
        }

        heap.limit(0, new FreeHeap.Reading(250 * MB, 214 * MB, 214 * MB), 4, 0);

        assertThat(heap.mostLoan()).isBetween(12, 13);
    }

    @Test
    void whatANewThreadAllocatesOnceIsChargedToEachLoan() {
        heap.taskEnded(1000, Nanos.SECOND);
        heap.firstTaskEnded(10 * MB);

        heap.limit(0, new FreeHeap.Reading(250 * MB, 214 * MB, 214 * MB), 20, 0);

        assertThat(heap.mostLoan()).isEqualTo(16);
    }

    @Test
    void theRoomAfterOneCollectionIsLentOnlyOnce() {
        heap.firstTaskEnded(10 * MB);
        FreeHeap.Reading free = new FreeHeap.Reading(250 * MB, 105 * MB, 240 * MB);

        heap.limit(0, free, 20, 2);
        heap.limit(0, free, 20, 7);

        assertThat(heap.mostLoan()).isEqualTo(7);
    }
}
