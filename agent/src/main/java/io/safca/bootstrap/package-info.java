/** The entry point: the only classes that the application's class path sees. They run on Java 8. */
@NullMarked
package io.safca.bootstrap;

import org.jspecify.annotations.NullMarked;
