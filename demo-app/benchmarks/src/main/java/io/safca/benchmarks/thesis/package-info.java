/** The experiment of the SAFCA thesis, on the demo server. */
@NullMarked
package io.safca.benchmarks.thesis;

import org.jspecify.annotations.NullMarked;
