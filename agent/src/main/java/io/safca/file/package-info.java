/** How the agent reads the files that people write, and protects those that it writes. */
@NullMarked
package io.safca.file;

import org.jspecify.annotations.NullMarked;
