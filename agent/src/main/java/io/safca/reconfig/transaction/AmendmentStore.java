package io.safca.reconfig.transaction;

import io.safca.reconfig.settings.Amendment;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where operators' amendments outlast the JVM. One thread at a time calls it. An exception's message is for people. */
public interface AmendmentStore {
    /** Keeps nothing. */
    AmendmentStore NONE = new AmendmentStore() {
        @Override
        public @Nullable List<Amendment> claim() {
            return null;
        }

        @Override
        public void write(Collection<Amendment> put, Collection<String> dropped) {}
    };

    /** Makes sure that this JVM alone may write. If that is so only from now on, returns what is stored. */
    @Nullable
    List<Amendment> claim() throws IOException;

    /** All of it is on the disk when this returns, and none of it if it throws. */
    void write(Collection<Amendment> put, Collection<String> dropped) throws IOException;
}
