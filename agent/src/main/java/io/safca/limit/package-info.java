/** The controller that finds how many tasks a pool or an endpoint gains from running at once. It has no thread and no clock. */
@NullMarked
package io.safca.limit;

import org.jspecify.annotations.NullMarked;
