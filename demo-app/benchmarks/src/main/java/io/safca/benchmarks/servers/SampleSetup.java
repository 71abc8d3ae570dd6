package io.safca.benchmarks.servers;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.servers.SampleProcess;
import io.safca.servers.SampleServer;
import io.safca.testkit.Project;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A row of a figure: a sample, without or with the agent. */
record SampleSetup(SampleServer sample, boolean agent) {
    static List<SampleSetup> of(List<SampleServer> samples) {
        return samples.stream()
                .flatMap(sample -> Stream.of(new SampleSetup(sample, false), new SampleSetup(sample, true)))
                .toList();
    }

    SampleProcess start(String... flags) throws IOException {
        Stream<String> own =
                agent ? Stream.of(MeasuredJvm.HEAP_LIMIT, Project.agent("")) : Stream.of(MeasuredJvm.HEAP_LIMIT);
        return SampleProcess.start(sample, Stream.concat(own, Stream.of(flags)).toArray(String[]::new));
    }

    @Override
    public String toString() {
        return sample + (agent ? ", agent" : ", bare");
    }
}
