/** One small application on several servers. It knows nothing of the agent. */
@NullMarked
package io.safca.samples;

import org.jspecify.annotations.NullMarked;
