package io.safca.console;

import picocli.CommandLine.Command;

@Command(name = "predict")
final class PredictCommand {}
