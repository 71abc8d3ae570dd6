package io.safca.console;

import io.safca.console.cli.ErrorHandlers;
import io.safca.console.cli.fleet.FleetCommand;
import io.safca.console.cli.jvm.AttachCommand;
import io.safca.console.cli.jvm.CheckCommand;
import io.safca.console.cli.jvm.EndpointsCommand;
import io.safca.console.cli.jvm.EventsCommand;
import io.safca.console.cli.jvm.ExplainCommand;
import io.safca.console.cli.jvm.IncidentsCommand;
import io.safca.console.cli.jvm.LiftCommand;
import io.safca.console.cli.jvm.ModeCommand;
import io.safca.console.cli.jvm.PoolsCommand;
import io.safca.console.cli.jvm.ProbesCommand;
import io.safca.console.cli.jvm.ResumeCommand;
import io.safca.console.cli.jvm.SetCommand;
import io.safca.console.cli.jvm.SwitchCommand;
import io.safca.console.cli.jvm.TopCommand;
import io.safca.console.cli.jvm.UndoCommand;
import io.safca.console.cli.plan.AdviseCommand;
import io.safca.console.cli.plan.PredictCommand;
import io.safca.console.cli.plan.RecordCommand;
import io.safca.console.cli.plan.ReportCommand;
import io.safca.console.connection.Target;
import io.safca.console.top.sample.PoolOrder;
import io.safca.protocol.Durations;
import java.time.Duration;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The entry point. */
@Command(
        name = "safca",
        description = "Shows and switches the thread pools of a JVM that runs the SAFCA agent.",
        subcommands = {
            AttachCommand.class,
            PoolsCommand.class,
            EndpointsCommand.class,
            TopCommand.class,
            SwitchCommand.class,
            ResumeCommand.class,
            LiftCommand.class,
            SetCommand.class,
            UndoCommand.class,
            ExplainCommand.class,
            ProbesCommand.class,
            IncidentsCommand.class,
            EventsCommand.class,
            ModeCommand.class,
            CheckCommand.class,
            AdviseCommand.class,
            RecordCommand.class,
            ReportCommand.class,
            PredictCommand.class,
            FleetCommand.class,
            CompletionCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Safca.Version.class,
        scope = ScopeType.INHERIT,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:done", "1:failed or refused", "2:wrong usage"},
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca attach",
            "  safca attach 4242 mode=observe",
            "  safca top 4242",
            "  safca explain 4242 orders",
            "  safca switch 4242 orders elastic --for 10m",
            "  safca switch --help"
        })
public final class Safca {
    private Safca() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Safca())
                .setExpandAtFiles(false)
                .registerConverter(Target.class, converter(Target::parse))
                .registerConverter(Target.Pid.class, converter(Target.Pid::parse))
                .registerConverter(Duration.class, converter(Durations::parse))
                .registerConverter(PoolOrder.class, converter(PoolOrder::parse))
                .setParameterExceptionHandler(ErrorHandlers::wrongUsage)
                .setExecutionExceptionHandler(ErrorHandlers::failure);
    }

    private static <T> ITypeConverter<T> converter(Function<String, T> parse) {
        return text -> {
            try {
                return parse.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        };
    }

    /** The version in the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"safca " + Safca.class.getPackage().getImplementationVersion()};
        }
    }
}
