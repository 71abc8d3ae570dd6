package io.safca.blackbox.programs;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Prints how many threads ran five tasks, one after another, in a pool of two: 5 under DTC, and otherwise 2. */
public final class ThreadCounter {
    private ThreadCounter() {}

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Set<Thread> threads = new HashSet<>();
        for (int i = 0; i < 5; i++) {
            threads.add(pool.submit(Thread::currentThread).get());
        }
        pool.shutdown();
        System.out.print(threads.size());
    }
}
