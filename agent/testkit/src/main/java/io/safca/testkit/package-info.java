/** Starting real JVMs and waiting for them, for every test and benchmark of the project. */
@NullMarked
package io.safca.testkit;

import org.jspecify.annotations.NullMarked;
