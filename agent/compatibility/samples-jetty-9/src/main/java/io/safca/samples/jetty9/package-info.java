/** The sample on the Jetty versions whose handlers take a servlet request. */
@NullMarked
package io.safca.samples.jetty9;

import org.jspecify.annotations.NullMarked;
