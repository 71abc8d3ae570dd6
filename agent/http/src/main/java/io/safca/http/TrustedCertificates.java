package io.safca.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.protocol.TextFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Collection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * Trusts the certificates of one PEM file. A server whose own certificate is among them has proved that it holds that very
 * key, so it may have any name: nodes that are found by their addresses can then share one key. Any other server is checked
 * as usual, for its chain and its name.
 */
public final class TrustedCertificates extends X509ExtendedTrustManager {
    private static final int MAX_FILE_BYTES = 1024 * 1024;

    private final Collection<? extends Certificate> listed;
    private final X509ExtendedTrustManager usual;

    private TrustedCertificates(Collection<? extends Certificate> listed) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate : listed) {
            store.setCertificateEntry(Integer.toString(store.size()), certificate);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(store);
        this.listed = listed;
        this.usual = (X509ExtendedTrustManager) factory.getTrustManagers()[0];
    }

    public static SSLContext read(Path file) throws IOException {
        String name = "certificate file " + file;
        String remedy = ": `keytool -exportcert -rfc` writes one";
        try {
            Collection<? extends Certificate> listed = CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(
                            TextFile.read(file, MAX_FILE_BYTES).getBytes(UTF_8)));
            if (listed.isEmpty()) {
                throw new CertificateException("it is empty");
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {new TrustedCertificates(listed)}, null);
            return context;
        } catch (NoSuchFileException e) {
            throw new IOException(name + " does not exist" + remedy, e);
        } catch (IOException | GeneralSecurityException e) {
            throw new IOException(name + " is no PEM file of at most " + MAX_FILE_BYTES / 1024 + " kB" + remedy, e);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        if (listed.contains(chain[0])) {
            chain[0].checkValidity();
        } else {
            usual.checkServerTrusted(chain, authType, engine);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        if (listed.contains(chain[0])) {
            chain[0].checkValidity();
        } else {
            usual.checkServerTrusted(chain, authType, socket);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        usual.checkServerTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        usual.checkClientTrusted(chain, authType, engine);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        usual.checkClientTrusted(chain, authType, socket);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        usual.checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return usual.getAcceptedIssuers();
    }
}
