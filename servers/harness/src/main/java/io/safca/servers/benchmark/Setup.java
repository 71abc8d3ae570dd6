package io.safca.servers.benchmark;

import io.safca.servers.Project;
import io.safca.servers.Sample;
import io.safca.servers.Server;
import java.io.IOException;
import java.util.List;

/** A row of a figure: a sample, without or with the agent. */
record Setup(Sample sample, boolean agent) {
    static List<Setup> of(List<Sample> samples) {
        return samples.stream()
                .<Setup>mapMulti((sample, setups) -> {
                    setups.accept(new Setup(sample, false));
                    setups.accept(new Setup(sample, true));
                })
                .toList();
    }

    Server start() throws IOException, InterruptedException {
        return agent ? Server.start(sample, Project.AGENT) : Server.start(sample);
    }

    @Override
    public String toString() {
        return sample + (agent ? ", agent" : ", bare");
    }
}
