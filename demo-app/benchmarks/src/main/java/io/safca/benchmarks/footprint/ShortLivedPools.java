package io.safca.benchmarks.footprint;

import io.safca.benchmarks.jvm.JsonResult;
import io.safca.benchmarks.jvm.PoolBeans;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Counts the pool MBeans while one site makes, uses and shuts down pool after pool, and a little later. */
public final class ShortLivedPools {
    static final int POOLS = 5000;

    record Beans(int most, int left) {}

    private ShortLivedPools() {}

    public static void main(String[] args) throws InterruptedException {
        JsonResult.failOnUncaughtException();
        PoolBeans beans = new PoolBeans();
        int most = 0;
        for (int i = 0; i < POOLS; i++) {
            ExecutorService pool = Executors.newFixedThreadPool(2);
            TaskBatch.run(pool, 5);
            most = Math.max(most, beans.count());
            pool.shutdown();
        }
        Thread.sleep(3000);
        int left = beans.count();
        JsonResult.give(new Beans(Math.max(most, left), left));
    }
}
