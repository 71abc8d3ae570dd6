/** What peers give the nodes that have joined them, as JSON: the settings and the shares that the table holds. */
@NullMarked
package io.safca.protocol.fleet;

import org.jspecify.annotations.NullMarked;
