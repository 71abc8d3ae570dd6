/** Classes of request, their limits, and the holding of requests over a limit. It is given the time, and knows no executor. */
@NullMarked
package io.safca.endpoint;

import org.jspecify.annotations.NullMarked;
