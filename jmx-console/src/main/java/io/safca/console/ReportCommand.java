package io.safca.console;

import picocli.CommandLine.Command;

@Command(name = "report")
final class ReportCommand {}
