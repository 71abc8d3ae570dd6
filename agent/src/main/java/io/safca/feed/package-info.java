/** Brings events to the rules, and the facts of a pool to their expressions. */
@NullMarked
package io.safca.feed;

import org.jspecify.annotations.NullMarked;
