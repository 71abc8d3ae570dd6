package io.safca.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import java.nio.file.Path;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed key for 127.0.0.1 and {@code *.orders.example}, and a context that both has and trusts it. */
public record TestCertificate(Path file, SSLContext context) {
    public static final String PASSWORD = "sesame";

    public static TestCertificate make(Path folder) throws Exception {
        Path file = folder.resolve("keys.p12");
        Outcome keytool = ChildProcess.run(new ProcessBuilder(
                JavaCommand.THIS_JDK.resolve("bin/keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1,dns:*.orders.example",
                "-storepass",
                PASSWORD,
                "-keystore",
                file.toString()));
        assertThat(keytool.exit()).as(keytool.out() + keytool.err()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return new TestCertificate(file, context);
    }
}
