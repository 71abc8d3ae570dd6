package io.safca.endpoint;

import org.jspecify.annotations.Nullable;

/** Requests in the order in which they were added. It is linked through them, so a full heap cannot fail a change half-way. */
final class RequestList {
    private @Nullable Request oldest;
    private @Nullable Request newest;
    private int size;

    int size() {
        return size;
    }

    @Nullable
    Request oldest() {
        return oldest;
    }

    @Nullable
    Request newest() {
        return newest;
    }

    @Nullable
    Request median() {
        Request request = oldest;
        for (int i = 0; i < size / 2 && request != null; i++) {
            request = request.newer;
        }
        return request;
    }

    void add(Request request) {
        request.list = this;
        request.older = newest;
        if (newest == null) {
            oldest = request;
        } else {
            newest.newer = request;
        }
        newest = request;
        size++;
    }

    void remove(Request request) {
        if (request.older == null) {
            oldest = request.newer;
        } else {
            request.older.newer = request.newer;
        }
        if (request.newer == null) {
            newest = request.older;
        } else {
            request.newer.older = request.older;
        }
        request.list = null;
        request.older = null;
        request.newer = null;
        size--;
    }
}
