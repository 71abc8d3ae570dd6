package io.safca.console.fleet.peer;

import io.safca.http.link.Hello;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** All the links that are open at this peer. */
final class Links {
    private final Set<Link> open = ConcurrentHashMap.newKeySet();
    private final Executor executor;

    Links(Executor executor) {
        this.executor = executor;
    }

    /** Reads a link's greeting, and gives both to {@code serve}, which listens to it. One that is refused is told why. */
    void accept(InputStream in, OutputStream out, BiConsumer<Link, Hello> serve) {
        Link link = new Link(in, out, executor);
        open.add(link);
        try {
            serve.accept(link, link.readHello());
        } catch (IllegalArgumentException e) {
            link.dismiss(String.valueOf(e.getMessage()), null);
            link.listen();
        } catch (IOException e) {
            // It never said who it is.
        } finally {
            open.remove(link);
        }
    }

    /** Once in each {@link Frame#PING_EVERY}. */
    void ping(List<URI> peers) {
        String urls = peers.stream().map(URI::toString).collect(Collectors.joining(" "));
        open.forEach(link -> link.pingOrClose(urls));
    }
}
