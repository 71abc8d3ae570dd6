package io.safca.console.top;

import io.safca.console.top.sample.PoolRow;

/** The columns that the live table and the plain lines share, from left to right. */
enum PoolColumn {
    VERDICT("VERDICT", 10, true),
    ARCHITECTURE("ARCH", 7, true),
    SET_BY("SET-BY", 9, true),
    ARRIVALS("IN/S", 6, false),
    THROUGHPUT("DONE/S", 6, false),
    REJECTIONS("REJ/S", 5, false),
    QUEUE("QUEUE", 5, false),
    P99("P99-MS", 6, false),
    THREADS("THREADS", 7, false),
    BORROWED("BORROWED", 8, false),
    STUCK("STUCK", 5, false);

    private final String heading;
    private final int usualWidth;
    private final boolean alignLeft;

    PoolColumn(String heading, int usualWidth, boolean alignLeft) {
        this.heading = heading;
        this.usualWidth = usualWidth;
        this.alignLeft = alignLeft;
    }

    String heading() {
        return heading;
    }

    int usualWidth() {
        return usualWidth;
    }

    String cell(PoolRow pool) {
        return switch (this) {
            case VERDICT -> pool.verdict();
            case ARCHITECTURE -> pool.architecture();
            case SET_BY -> pool.setBy();
            case ARRIVALS -> TerminalText.figure(pool.arrivalRate());
            case THROUGHPUT -> TerminalText.figure(pool.throughput());
            case REJECTIONS -> TerminalText.figure(pool.rejectionRate());
            case QUEUE -> TerminalText.count(pool.queueLength());
            case P99 -> TerminalText.figure(pool.p99());
            case THREADS -> TerminalText.count(pool.threads());
            case BORROWED -> TerminalText.count(pool.borrowedThreads());
            case STUCK -> TerminalText.count(pool.stuckThreads());
        };
    }

    /** A longer text stays whole. */
    String pad(String text, int width) {
        return alignLeft
                ? TerminalText.left(text, Math.max(width, TerminalText.width(text)))
                : TerminalText.right(text, width);
    }
}
