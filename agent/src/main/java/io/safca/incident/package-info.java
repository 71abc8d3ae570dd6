/** Makes one record of each episode of trouble in a pool, and keeps the latest. */
@NullMarked
package io.safca.incident;

import org.jspecify.annotations.NullMarked;
