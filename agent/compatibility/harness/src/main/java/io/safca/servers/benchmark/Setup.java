package io.safca.servers.benchmark;

import io.safca.servers.Project;
import io.safca.servers.Sample;
import io.safca.servers.Server;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A row of a figure: a sample, without or with the agent. */
record Setup(Sample sample, boolean agent) {
    static List<Setup> of(List<Sample> samples) {
        return samples.stream()
                .flatMap(sample -> Stream.of(new Setup(sample, false), new Setup(sample, true)))
                .toList();
    }

    Server start(String... flags) throws IOException, InterruptedException {
        Stream<String> own = agent ? Stream.of(Project.AGENT) : Stream.empty();
        return Server.start(sample, Stream.concat(own, Stream.of(flags)).toArray(String[]::new));
    }

    @Override
    public String toString() {
        return sample + (agent ? ", agent" : ", bare");
    }
}
