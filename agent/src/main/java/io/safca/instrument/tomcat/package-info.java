/** Tomcat's executor. */
@NullMarked
package io.safca.instrument.tomcat;

import org.jspecify.annotations.NullMarked;
