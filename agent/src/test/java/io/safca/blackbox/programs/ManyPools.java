package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.named;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Opens as many pools as the property {@code pools} says, {@code tenant}, {@code tenant-2} and so on, and runs one task in each. It ends with its input. */
public final class ManyPools {
    private ManyPools() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        Programs.failOnUncaughtExceptions();
        List<ExecutorService> pools = new ArrayList<>();
        while (pools.size() < Integer.getInteger("pools")) {
            ThreadPoolExecutor pool = new ThreadPoolExecutor(
                    2, 2, 50, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(), named("tenant"));
            pool.allowCoreThreadTimeOut(true);
            pool.submit(() -> {}).get();
            pools.add(pool);
        }
        System.in.readAllBytes();
        pools.forEach(ExecutorService::shutdown);
    }
}
