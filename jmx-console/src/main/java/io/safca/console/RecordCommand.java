package io.safca.console;

import picocli.CommandLine.Command;

@Command(name = "record")
final class RecordCommand {}
