package io.safca.samples;

import java.util.concurrent.Semaphore;

/** Another service, which takes as many callers at once as the server has threads, and refuses the next. */
final class Partner {
    private static final long CALL_MILLIS = 50;

    private final Semaphore callers = new Semaphore(Endpoints.THREADS);

    /** A refusal comes at once, and is answered as 502. */
    int call() throws InterruptedException {
        if (!callers.tryAcquire()) {
            return 502;
        }
        try {
            Thread.sleep(CALL_MILLIS);
            return SampleResponse.OK;
        } finally {
            callers.release();
        }
    }

    /** A refusal takes as long as a success, and is answered as 429. Only that status tells them apart. */
    int callPatiently() throws InterruptedException {
        if (call() == SampleResponse.OK) {
            return SampleResponse.OK;
        }
        Thread.sleep(CALL_MILLIS);
        return 429;
    }
}
