/** The service under test, on loopback. */
@NullMarked
package io.safca.benchmarks.incidents.testbed;

import org.jspecify.annotations.NullMarked;
