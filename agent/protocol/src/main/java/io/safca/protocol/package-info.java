/** What the agent and the console share: here, how both read and write durations, choices and text. */
@NullMarked
package io.safca.protocol;

import org.jspecify.annotations.NullMarked;
