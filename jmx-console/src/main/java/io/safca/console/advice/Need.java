package io.safca.console.advice;

import io.safca.console.predict.model.Delay;
import io.safca.console.predict.model.Workload;

/** The load that a pool would have to carry, if its figures show that. */
sealed interface Need {
    /**
     * A load that was measured.
     *
     * @param spreadKnown whether the deviation of the run time was, too. If not, it is given as 0.
     */
    record Known(Stretch stretch, Workload load, boolean spreadKnown) implements Need {
        Known(Stretch stretch, double arrivalRate, Delay runTime, boolean spreadKnown) {
            this(stretch, new Workload(arrivalRate, 1, runTime), spreadKnown);
        }
    }

    /** Why no number would have support. */
    enum Unknown implements Need {
        UNFINISHED("Its workers were in tasks that did not finish, so nothing shows how many threads would do."),
        CALLERS_WAIT(
                "Tasks came only as fast as it finished them, so its callers wait for it, and their real load is not known."),
        TOO_COARSE(
                "The figures of that time are too coarse to size it from. Ask sooner after an overload, or record one.");

        final String why;

        Unknown(String why) {
            this.why = why;
        }
    }
}
