package io.safca.console.chaos;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Something that befalls a host until it is healed.
 *
 * @param others those that a partition parts it from
 */
record Fault(Kind kind, String host, List<String> others) {
    enum Kind {
        KILL,
        PAUSE,
        PARTITION,
        /** The host hears nothing from some others, which still hear it. */
        ONE_SIDED_PARTITION
    }

    /** A partition takes all of one role that the host depends on, and may take any other host. */
    static Fault of(Kind kind, String host, Random random) {
        Role needed = Role.NODE.hosts().contains(host) ? Role.PEER : Role.MEMBER;
        List<String> others = new ArrayList<>(Role.allHosts());
        others.removeIf(other -> (random.nextBoolean() && !needed.hosts().contains(other)) || other.equals(host));
        return new Fault(kind, host, others);
    }

    /** A partition from a few hosts only, so that others disagree on whether the host is well. */
    static Fault partial(Kind kind, String host, Random random) {
        List<String> others = new ArrayList<>(Role.allHosts());
        Collections.shuffle(others, random);
        others.remove(host);
        return new Fault(kind, host, others.subList(0, others.size() / 2));
    }

    void inflict(Testbed testbed) throws IOException, InterruptedException {
        ChaosRun.log("FAULT " + kind + " " + host + (kind == Kind.KILL || kind == Kind.PAUSE ? "" : " from " + others));
        switch (kind) {
            case KILL -> testbed.kill(host);
            case PAUSE -> testbed.life(host).process.signal("STOP");
            case PARTITION -> testbed.network.cut(host, others);
            case ONE_SIDED_PARTITION -> testbed.network.deafen(host, others);
        }
    }

    void heal(Testbed testbed) throws IOException, InterruptedException {
        ChaosRun.log("HEAL " + host);
        switch (kind) {
            case KILL -> testbed.start(host);
            case PAUSE -> testbed.life(host).process.signal("CONT");
            case PARTITION, ONE_SIDED_PARTITION -> testbed.network.heal(host);
        }
    }
}
