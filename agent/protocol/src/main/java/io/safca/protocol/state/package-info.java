/** What an agent reports of its pools: their kinds, verdicts and figures, and the snapshot of all of them. */
@NullMarked
package io.safca.protocol.state;

import org.jspecify.annotations.NullMarked;
