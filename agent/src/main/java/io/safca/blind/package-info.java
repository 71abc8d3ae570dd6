/** What the agent has met and cannot manage, in words for an operator. */
@NullMarked
package io.safca.blind;

import org.jspecify.annotations.NullMarked;
