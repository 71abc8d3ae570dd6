/** What each worker is calling: a host, a statement or a data source. A stack shows the method, but not its argument. */
@NullMarked
package io.safca.call;

import org.jspecify.annotations.NullMarked;
