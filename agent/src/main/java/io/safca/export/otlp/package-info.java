/** Sends the metrics to an OpenTelemetry collector. Nothing here is loaded without the option {@code otlp}. */
@NullMarked
package io.safca.export.otlp;

import org.jspecify.annotations.NullMarked;
