package io.safca.policy.simulation;

import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;

/** What becomes of a simulated task once a worker has it. */
public interface Downstream {
    /** Starts a call that takes {@code run} nanoseconds unless something slows it. */
    void call(long run, Reply reply);

    /** The cores that so many calls keep busy. */
    default double cores(int calls) {
        return Math.min(SimulatedClock.CORES, 0.0001 * calls);
    }

    /** The end of a call. */
    interface Reply {
        void send(boolean failed);
    }

    static Downstream unlimited(SimulatedClock world) {
        return (run, reply) -> world.after(run, () -> reply.send(false));
    }

    /** Between two instants, a call that enters as one of c takes (c / knee)^2 times as long. */
    static Downstream thrashing(SimulatedClock world, int knee, long from, long until) {
        int[] calls = {0};
        return (run, reply) -> {
            double crowding = Math.max(1, (double) ++calls[0] / knee);
            long now = world.now();
            long delay =
                    now < from || now >= until ? 0 : Math.min((long) (run * (crowding * crowding - 1)), until - now);
            world.after(delay + run, () -> {
                calls[0]--;
                reply.send(false);
            });
        };
    }

    /** No call ends in the first {@code stall} nanoseconds of each period, as if the workers had lost their core. */
    static Downstream stalling(SimulatedClock world, long period, long stall) {
        return (run, reply) ->
                world.after(run + Math.max(0, stall - (world.now() + run) % period), () -> reply.send(false));
    }

    /** Each further caller slows all a little: twice, with that many. */
    static Downstream yielding(SimulatedClock world, int halfSpeedAt) {
        int[] calls = {0};
        return (run, reply) -> world.after(run + run * ++calls[0] / halfSpeedAt, () -> {
            calls[0]--;
            reply.send(false);
        });
    }

    /** Most calls are cache hits, which never reach {@code next}. The rest are of two lengths, and the mean stays as it is. */
    static Downstream mixed(SimulatedClock world, Downstream next) {
        return (run, reply) -> {
            double kind = world.random.nextDouble();
            if (kind < 0.6) {
                unlimited(world).call(run / 100, reply);
            } else {
                next.call(kind < 0.85 ? run * 9 / 5 : run * 18 / 5, reply);
            }
        };
    }

    /** One call in so many never reaches {@code next}, and takes so many times as long as the others. The mean stays as it is. */
    static Downstream withLongCalls(SimulatedClock world, int oneIn, int times, Downstream next) {
        return (run, reply) -> {
            long shorter = run * oneIn / (oneIn - 1 + times);
            if (world.random.nextInt(oneIn) == 0) {
                unlimited(world).call(times * shorter, reply);
            } else {
                next.call(shorter, reply);
            }
        };
    }

    /** From that instant on, every call takes so many times as long. */
    static Downstream slowed(SimulatedClock world, long from, int times) {
        return (run, reply) -> unlimited(world).call(world.now() >= from ? times * run : run, reply);
    }

    /** From that instant on, one call in eight takes 100 times as long. */
    static Downstream partlyStuck(SimulatedClock world, long from) {
        return (run, reply) ->
                unlimited(world).call(world.now() >= from && world.random.nextInt(8) == 0 ? 100 * run : run, reply);
    }

    /** So many calls are served at once, and the rest wait their turn. */
    static Downstream connections(SimulatedClock world, int count) {
        return new Downstream() {
            private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
            private int free = count;

            @Override
            public void call(long run, Reply reply) {
                waiting.add(() -> world.after(run, () -> {
                    free++;
                    admit();
                    reply.send(false);
                }));
                admit();
            }

            private void admit() {
                if (free > 0 && !waiting.isEmpty()) {
                    free--;
                    waiting.remove().run();
                }
            }
        };
    }

    /** Calls beyond a quota fail, at their usual speed. */
    static Downstream quota(SimulatedClock world, int most) {
        int[] calls = {0};
        return (run, reply) -> {
            boolean refused = ++calls[0] > most;
            world.after(run, () -> {
                calls[0]--;
                reply.send(refused);
            });
        };
    }

    static Downstream computation(SimulatedClock world) {
        return new Downstream() {
            private final Downstream processors = connections(world, SimulatedClock.CORES);

            @Override
            public void call(long run, Reply reply) {
                processors.call(run, reply);
            }

            @Override
            public double cores(int calls) {
                return Math.min(SimulatedClock.CORES, calls);
            }
        };
    }

    /** A call for which {@code poisoned} says so never ends. */
    static Downstream hanging(SimulatedClock world, BooleanSupplier poisoned) {
        return (run, reply) -> {
            if (!poisoned.getAsBoolean()) {
                unlimited(world).call(run, reply);
            }
        };
    }
}
