/** What {@code safca predict} says of the demo server, beside what the server does. */
@NullMarked
package io.safca.benchmarks.predict;

import org.jspecify.annotations.NullMarked;
