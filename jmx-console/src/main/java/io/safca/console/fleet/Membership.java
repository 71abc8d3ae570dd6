package io.safca.console.fleet;

import java.util.List;

/** Where the list of nodes comes from. Its text is how messages name it. */
public interface Membership {
    /** The nodes as they are now, in a steady order. It throws a {@code Failure} if they cannot be learnt. */
    List<Member> read();
}
