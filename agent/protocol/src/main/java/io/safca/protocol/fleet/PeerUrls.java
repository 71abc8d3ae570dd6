package io.safca.protocol.fleet;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;

/** The URLs of peers, as people give them. */
public final class PeerUrls {
    private PeerUrls() {}

    /** Returns scheme, host and port alone. A complaint does not quote the text, which may hold a password. */
    public static URI parse(String key, String text) {
        try {
            URI url = new URI(text.replaceFirst("(/jolokia)?/*$", ""));
            String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
            if (List.of("http", "https").contains(scheme)
                    && url.getHost() != null
                    && url.getPort() <= 65_535
                    && url.getRawUserInfo() == null
                    && url.getRawPath().isEmpty()
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null) {
                return new URI(scheme + "://" + url.getRawAuthority().toLowerCase(Locale.ROOT));
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw new IllegalArgumentException(key + " needs URLs like https://peer-1:8779, with no user, password or path,"
                + " and with semicolons between them");
    }
}
