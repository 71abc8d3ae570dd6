/** The buffers that carry tasks' times from submitters and workers, with no lock or allocation. */
@NullMarked
package io.safca.timing;

import org.jspecify.annotations.NullMarked;
