/** The known servers, with a folder for each: its traits, and the advice that is copied into it where it hands a request to the application. */
@NullMarked
package io.safca.instrument.server;

import org.jspecify.annotations.NullMarked;
