/** The table that peers share: in a folder for one peer, or in etcd for several. */
@NullMarked
package io.safca.console.fleet.table;

import org.jspecify.annotations.NullMarked;
