/** The edge that keeps operators' changes on disk. */
@NullMarked
package io.safca.journal;

import org.jspecify.annotations.NullMarked;
