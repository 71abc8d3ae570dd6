package io.safca.demo.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Option;

/** The option that says how long a server runs. */
final class Lifetime {
    @Option(names = "--until-eof", description = "Exit when standard input closes, as it does when a parent dies.")
    boolean untilEof;

    void await() throws IOException, InterruptedException {
        if (untilEof) {
            System.in.transferTo(OutputStream.nullOutputStream());
        } else {
            new CountDownLatch(1).await();
        }
    }
}
