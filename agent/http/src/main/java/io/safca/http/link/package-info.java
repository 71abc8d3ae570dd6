/** The link between a node and its peer: the node opens it, and the peer's Jolokia requests travel back over it. */
@NullMarked
package io.safca.http.link;

import org.jspecify.annotations.NullMarked;
