/** The histograms of tasks' times. */
@NullMarked
package io.safca.probe.histogram;

import org.jspecify.annotations.NullMarked;
