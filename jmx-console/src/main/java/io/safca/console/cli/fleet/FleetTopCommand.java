package io.safca.console.cli.fleet;

import io.safca.console.cli.TopOptions;
import io.safca.console.top.sample.FleetSource;
import io.safca.console.top.sample.SampleSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "top",
        description = {
            "Watch the merged pools and the nodes live.",
            "Into a pipe or a file, it prints a line for each pool at each interval, and one for the missing nodes."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet top --nodes nodes.txt",
            "  safca fleet top --nodes nodes.txt --interval 5s | grep MISSING",
            "  safca fleet top --nodes nodes.txt --json --count 60 > minute.jsonl"
        })
final class FleetTopCommand extends FleetSubcommand {
    @Mixin
    TopOptions top = new TopOptions();

    @Override
    public void run() {
        top.run(this, "fleet", this::open);
    }

    /** One sample. */
    @Override
    protected Report report() {
        return top.report(open().sample(), json);
    }

    private SampleSource open() {
        return new FleetSource(openView(), top.interval);
    }
}
