package io.safca.console.fleet.table;

/** Work that only the elected peer does. All that it decides goes through the table under its term, so a deposed peer decides nothing. */
public interface LeaderService {
    /**
     * Takes up what the table says was begun, and goes on until the thread is interrupted. If it throws during the term, it is
     * called again.
     */
    void lead(SharedTable.Term term) throws InterruptedException;
}
