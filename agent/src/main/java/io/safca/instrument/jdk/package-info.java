/** The JDK's {@code ThreadPoolExecutor}, whose weave and internals also fit Tomcat's fork of it. */
@NullMarked
package io.safca.instrument.jdk;

import org.jspecify.annotations.NullMarked;
