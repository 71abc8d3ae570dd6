/** The edge that loads and runs the user's own policies. */
@NullMarked
package io.safca.plugin;

import org.jspecify.annotations.NullMarked;
