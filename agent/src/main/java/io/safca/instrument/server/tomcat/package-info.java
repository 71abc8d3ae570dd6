/** Tomcat. */
@NullMarked
package io.safca.instrument.server.tomcat;

import org.jspecify.annotations.NullMarked;
