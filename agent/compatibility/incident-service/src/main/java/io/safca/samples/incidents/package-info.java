/** The Spring Boot service that the benchmark {@code incidents} measures, with a profile for each rival of the agent. */
@NullMarked
package io.safca.samples.incidents;

import org.jspecify.annotations.NullMarked;
