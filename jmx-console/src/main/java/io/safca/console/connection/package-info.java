/** Reaches a JVM's MBeans by a JMX URL or a Jolokia URL, and gives the same JSON by each route. */
@NullMarked
package io.safca.console.connection;

import org.jspecify.annotations.NullMarked;
