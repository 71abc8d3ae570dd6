/** An open-loop load generator, and the statistics of what it saw. */
@NullMarked
package io.safca.demo.load;

import org.jspecify.annotations.NullMarked;
