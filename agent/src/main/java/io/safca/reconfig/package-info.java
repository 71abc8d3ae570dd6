/** Execute: the only code that changes a pool's settings, and the record of what was changed. */
@NullMarked
package io.safca.reconfig;

import org.jspecify.annotations.NullMarked;
