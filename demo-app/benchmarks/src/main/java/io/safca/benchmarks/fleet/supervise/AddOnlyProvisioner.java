package io.safca.benchmarks.fleet.supervise;

import io.safca.console.fleet.supervise.observe.ProbeResult;
import io.safca.console.fleet.supervise.observe.Prober;
import io.safca.demo.protocol.Http;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The paper's peer: a node at every sign of trouble. It has the supervisor's probes, pace, wait after adding and max. */
final class AddOnlyProvisioner implements Provisioner {
    private final Prober prober = new Prober();
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final FutureTask<Void> loop;

    AddOnlyProvisioner(Tier tier, Haproxy balancer) {
        loop = new FutureTask<>(() -> {
            while (true) {
                round(tier, balancer);
            }
        });
        new Thread(loop, "add-only").start();
    }

    private void round(Tier tier, Haproxy balancer) throws IOException, InterruptedException {
        long next = System.nanoTime() + LoadAndFaults.ROUND.toNanos();
        List<CompletableFuture<ProbeResult>> checks = Stream.concat(
                        Stream.of(balancer.url(Http.ORDER)),
                        tier.urls().stream()
                                .flatMap(node ->
                                        Stream.of(Http.LOCAL, Http.ORDER).map(node::resolve)))
                .map(url -> prober.check(url, LoadAndFaults.SLOW))
                .toList();
        List<String> trouble = checks.stream()
                .map(CompletableFuture::join)
                .filter(check -> !check.ok())
                .map(ProbeResult::detail)
                .toList();
        if (!trouble.isEmpty() && tier.urls().size() < LoadAndFaults.MAX_NODES) {
            log.add(Instant.now() + " add: " + trouble);
            tier.add();
            Thread.sleep(LoadAndFaults.SETTLE.toMillis());
        }
        TimeUnit.NANOSECONDS.sleep(next - System.nanoTime());
    }

    @Override
    public String log() {
        return String.join("\n", log);
    }

    @Override
    public void close() throws IOException {
        if (!loop.cancel(true)) {
            try {
                loop.get();
            } catch (ExecutionException | InterruptedException e) {
                throw new IOException("add-only provisioning ended early", e);
            }
        }
    }
}
