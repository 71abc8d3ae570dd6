package io.safca.demo.load;

import java.io.IOException;

/** A connection to the server that sends without waiting for answers. */
interface OrderClient extends AutoCloseable {
    /** Receives answers, on any thread. */
    interface AnswerListener {
        void answered(int id, RequestOutcome outcome, long thread);
    }

    void send(int id) throws IOException;

    void injectDeadlock() throws IOException, InterruptedException;

    @Override
    void close();
}
