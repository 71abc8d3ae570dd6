/** Whether to turn the agent on, and with what: what {@code advise} prints, and a report shows. */
@NullMarked
package io.safca.console.advice;

import org.jspecify.annotations.NullMarked;
