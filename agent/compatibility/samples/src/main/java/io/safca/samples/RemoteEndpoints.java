package io.safca.samples;

import java.io.IOException;

/** The service of the RPC samples. Each method takes its path, and the paths whose endpoints are looked at have one each. */
public interface RemoteEndpoints {
    String onHealth(String path) throws IOException;

    String onWait(String path) throws IOException;

    String onFail(String path) throws IOException;

    /** Dubbo sends only the classes that an interface names. */
    String onThrow(String path) throws IOException, UnsupportedOperationException;

    String onLock(String path) throws IOException;

    String onOther(String path) throws IOException;
}
