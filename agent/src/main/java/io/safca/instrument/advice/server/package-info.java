/** The advice for each server, where it hands a parsed request to the application. It is copied into the server, and never loaded. */
@NullMarked
package io.safca.instrument.advice.server;

import org.jspecify.annotations.NullMarked;
