/** A fleet's settings as desired state: revisions in the peers' table, and how one is checked, tried and undone. */
@NullMarked
package io.safca.console.fleet.revision;

import org.jspecify.annotations.NullMarked;
