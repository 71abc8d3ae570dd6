package io.safca.blackbox.programs;

import java.io.IOException;
import java.net.InetAddress;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Chooses its trust store only once its input has ended, and then relies on it. */
public final class LateTrustStore {
    private LateTrustStore() {}

    public static void main(String[] args) throws IOException {
        System.in.readAllBytes();
        System.setProperty("javax.net.ssl.trustStore", System.getProperty("store"));
        System.setProperty("javax.net.ssl.trustStorePassword", System.getProperty("password"));
        try (SSLSocket socket = (SSLSocket) SSLSocketFactory.getDefault()
                .createSocket(InetAddress.getLoopbackAddress(), Integer.getInteger("port"))) {
            socket.startHandshake();
        }
    }
}
