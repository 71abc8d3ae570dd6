/** A pool and its work as a Petri net. All times are in milliseconds. */
@NullMarked
package io.safca.console.predict.model;

import org.jspecify.annotations.NullMarked;
