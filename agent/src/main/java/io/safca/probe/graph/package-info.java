/** The hierarchy of probes, in which composite ones aggregate those below them. */
@NullMarked
package io.safca.probe.graph;

import org.jspecify.annotations.NullMarked;
