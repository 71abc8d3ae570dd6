/** The hooks that are written with Byte Buddy's Advice. */
@NullMarked
package io.safca.instrument.advice;

import org.jspecify.annotations.NullMarked;
