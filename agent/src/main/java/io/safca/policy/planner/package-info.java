/** The register of policies. It runs a pool's own, and gives the pool its verdict. */
@NullMarked
package io.safca.policy.planner;

import org.jspecify.annotations.NullMarked;
