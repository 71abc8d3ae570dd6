package io.safca.http;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The listener's key.
 *
 * @param names the DNS names in its certificates, in lower case
 */
record Tls(SSLContext context, Set<String> names) {
    private static final Integer DNS_NAME = 2;
    private static final int MAX_FILE_BYTES = 4096 * 1024;

    /** The keystore is PKCS #12 or JKS, and its key has the store's password. */
    static Tls load(Path keystore, @Nullable Path passwordFile) throws IOException {
        if (!Files.isRegularFile(keystore)) {
            throw new IOException("keystore " + keystore + " does not exist");
        }
        if (Files.size(keystore) > MAX_FILE_BYTES) {
            throw new IOException(
                    "keystore " + keystore + " is larger than the limit of " + MAX_FILE_BYTES / 1024 + " kB");
        }
        char[] password =
                (passwordFile == null ? "" : Password.firstLine("keystore-password-file", passwordFile)).toCharArray();
        try {
            KeyStore store = KeyStore.getInstance(keystore.toFile(), password);
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), new TrustManager[0], null);
            return new Tls(context, namesIn(store));
        } catch (GeneralSecurityException | IOException e) {
            throw new IOException(
                    "keystore " + keystore + " cannot be used (" + e.getMessage() + ")"
                            + (passwordFile == null ? "; set keystore-password-file" : ""),
                    e);
        }
    }

    private static Set<String> namesIn(KeyStore store) throws GeneralSecurityException {
        Set<String> names = new HashSet<>();
        boolean hasKey = false;
        for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias) && store.getCertificate(alias) instanceof X509Certificate certificate) {
                hasKey = true;
                for (List<?> name :
                        Objects.requireNonNullElse(certificate.getSubjectAlternativeNames(), List.<List<?>>of())) {
                    if (DNS_NAME.equals(name.get(0))) {
                        names.add(name.get(1).toString().toLowerCase(Locale.ROOT));
                    }
                }
            }
        }
        if (!hasKey) {
            throw new GeneralSecurityException("it has no private key with a certificate");
        }
        return names;
    }
}
