/** The service under test, its database and its partner, all on loopback. */
@NullMarked
package io.safca.benchmarks.incidents.testbed;

import org.jspecify.annotations.NullMarked;
