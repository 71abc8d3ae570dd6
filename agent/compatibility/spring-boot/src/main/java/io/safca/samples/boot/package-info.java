/** The sample application as a Spring Boot fat jar. */
@NullMarked
package io.safca.samples.boot;

import org.jspecify.annotations.NullMarked;
