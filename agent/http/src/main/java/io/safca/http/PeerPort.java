package io.safca.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;

/** What a fleet's peer adds to the listener. */
public interface PeerPort {
    /** Below it, each node has its own Jolokia and dashboard, as in {@code /nodes/web-1/jolokia}. */
    String NODES_PATH = "/nodes/";

    /** The password that nodes give. It opens a node's link, and nothing else. */
    String nodesPassword();

    /** Serves a link on the calling thread until it ends. To interrupt the thread closes it. */
    void serveNode(InetAddress from, InputStream in, OutputStream out);

    /** The same, for a link that another peer has opened. */
    void servePeer(InputStream in, OutputStream out);

    /** A node's answer to a Jolokia request. The exception's message says why there is none. */
    String relay(String node, String request) throws IOException;
}
