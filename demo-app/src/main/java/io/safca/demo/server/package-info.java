/** An ordinary server on an ordinary thread pool. It knows nothing of the agent. */
@NullMarked
package io.safca.demo.server;

import org.jspecify.annotations.NullMarked;
