/** What every benchmark shares: its folder, its page of results and the style of its plots. */
@NullMarked
package io.safca.benchmarks.results;

import org.jspecify.annotations.NullMarked;
