/** A round's evidence: the probes, the agents' verdicts and the balancer's log. */
@NullMarked
package io.safca.console.fleet.supervise.observe;

import org.jspecify.annotations.NullMarked;
