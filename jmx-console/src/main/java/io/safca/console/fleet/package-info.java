/** Which nodes there are, how all of them are asked at once, and which are suspected to have failed. */
@NullMarked
package io.safca.console.fleet;

import org.jspecify.annotations.NullMarked;
