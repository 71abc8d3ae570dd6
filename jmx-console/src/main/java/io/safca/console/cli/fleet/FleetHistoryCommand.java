package io.safca.console.cli.fleet;

import com.google.gson.Gson;
import io.safca.console.fleet.revision.Revision;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.protocol.Text;
import io.safca.protocol.fleet.Labels;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "history",
        description = "List the revisions of the peers' settings, with who made each and why.",
        footerHeading = "%nExamples:%n",
        footer = "  safca fleet history --peer http://localhost:8779")
final class FleetHistoryCommand extends FleetSubcommand {
    private static final Table<Revision> TABLE = new Table<>(List.of(
            Column.right("REVISION", each -> Long.toString(each.number())),
            Column.left(
                    "TIME",
                    each -> Instant.ofEpochMilli(each.time())
                            .truncatedTo(ChronoUnit.SECONDS)
                            .toString()),
            Column.left("WHO", Revision::who),
            Column.left(
                    "STATE",
                    each -> each.state().name().toLowerCase(Locale.ROOT).replace('_', ' ')),
            Column.left("NODES", each -> each.selector().isEmpty() ? "all" : Labels.text(each.selector())),
            Column.left("CHANGE", FleetHistoryCommand::change),
            Column.left(
                    "WHY",
                    each -> Stream.of(each.why(), each.note())
                            .filter(text -> !text.isEmpty())
                            .collect(Collectors.joining("; ")))));

    @Override
    protected Report report() {
        List<Revision> revisions = requirePeer().history().revisions();
        return new Report(
                new Gson().toJsonTree(revisions),
                revisions.isEmpty() ? List.of("No revisions.") : TABLE.lines(revisions));
    }

    private static String change(Revision revision) {
        return switch (revision.kind()) {
            case SCRIPT ->
                revision.text().replaceAll("\\R+", "; ")
                        + (revision.pinSeconds() == 0
                                ? ""
                                : ", for " + Text.duration(TimeUnit.SECONDS.toNanos(revision.pinSeconds())));
            case MODE -> "mode " + revision.text();
            case UNDO -> "undo " + revision.text();
        };
    }
}
