/** How the agent protects the files that it writes. */
@NullMarked
package io.safca.file;

import org.jspecify.annotations.NullMarked;
