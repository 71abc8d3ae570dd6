/** Changes to every node or none, in two phases. All that is known of one is kept on the nodes. */
@NullMarked
package io.safca.console.fleet.commit;

import org.jspecify.annotations.NullMarked;
