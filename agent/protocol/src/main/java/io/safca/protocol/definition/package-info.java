/** What operators declare, as values: domains, probes, constraints and rules. */
@NullMarked
package io.safca.protocol.definition;

import org.jspecify.annotations.NullMarked;
