package io.safca.protocol.fleet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the fleet wants of one node. It is whole each time, so it may be sent again, and one that is lost does not matter.
 *
 * @param version of the table's settings. A node ignores an earlier one than it has, which a peer that lags may send.
 * @param sent the peer's clock, which the expiries are on. Times are milliseconds since the epoch.
 * @param revisions those in force for this node, oldest first
 * @param mode the latest use of the kill switch; null if there has been none
 */
public record DesiredSettings(
        long version,
        long sent,
        List<Entry> revisions,
        @Nullable ModeEntry mode) {
    public static final DesiredSettings NONE = new DesiredSettings(0, 0, List.of(), null);

    /**
     * One revision.
     *
     * @param pinsExpire 0 for never
     * @param trialExpires on a canary, when it goes back unless it has heard more; otherwise 0
     */
    public record Entry(long number, String script, String who, String why, long pinsExpire, long trialExpires) {}

    /** One use of the kill switch, which the time that it was {@code made} tells from another. */
    public record ModeEntry(long made, String mode, String who, String why) {}
}
