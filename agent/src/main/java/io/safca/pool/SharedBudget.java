package io.safca.pool;

import io.safca.protocol.Text;
import io.safca.thread.BoundedCounters;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The most borrowed threads, platform or virtual, in a domain's pools together. It keeps no count of its own but adds up
 * theirs, so a budget that is set or changed while loans are out is right at once.
 */
public final class SharedBudget {
    /** Held while a loan under any shared budget rises, so that two pools do not both take the last thread. */
    private static final Object DRAWING = new Object();

    private final String domain;
    private final int limit;
    private final List<Pool> members = new CopyOnWriteArrayList<>();

    public SharedBudget(String domain, int limit) {
        this.domain = domain;
        this.limit = limit;
    }

    public void join(Pool pool) {
        members.add(pool);
    }

    public void leave(Pool pool) {
        members.remove(pool);
    }

    /** The largest loan that every one of a pool's budgets leaves it. */
    static int leftFor(Pool pool) {
        int left = Integer.MAX_VALUE;
        List<SharedBudget> budgets = pool.sharedBudgets();
        for (int i = 0; i < budgets.size(); i++) {
            left = Math.min(left, budgets.get(i).besides(pool));
        }
        return left;
    }

    /** Raises a pool's loan by one, if that stays within {@code most} and its budgets. */
    static boolean draw(Pool pool, AtomicInteger loan, int most) {
        if (pool.sharedBudgets().isEmpty()) {
            return BoundedCounters.incrementBelow(loan, most);
        }
        synchronized (DRAWING) {
            return BoundedCounters.incrementBelow(loan, Math.min(most, leftFor(pool)));
        }
    }

    /** Names a budget that leaves the pool no further thread; null if there is none. */
    static @Nullable String spent(Pool pool) {
        for (SharedBudget budget : pool.sharedBudgets()) {
            if (budget.besides(pool) <= pool.lifecycle().loan()) {
                return "domain " + budget.domain + "'s budget of " + Text.count(budget.limit, "borrowed thread");
            }
        }
        return null;
    }

    private int besides(Pool pool) {
        int left = limit;
        for (Pool member : members) {
            left -= member == pool ? 0 : member.lifecycle().loan();
        }
        return Math.max(0, left);
    }
}
