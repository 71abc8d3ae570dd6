package io.safca.http;

import java.util.Map;
import java.util.Set;
import org.jolokia.server.core.config.ConfigKey;
import org.jolokia.server.core.config.Configuration;
import org.jolokia.server.core.service.api.SecurityDetails;
import org.jspecify.annotations.Nullable;

/**
 * Jolokia's fixed settings. Its own {@code StaticConfiguration} scans the network interfaces, and reads the {@code
 * jolokia.*} properties and variables that are meant for the application's Jolokia.
 */
final class JolokiaSettings implements Configuration {
    static final String AGENT_ID = "safca";

    private static final Map<ConfigKey, String> SETTINGS = Map.of(
            ConfigKey.AGENT_ID,
            AGENT_ID,
            ConfigKey.AGENT_CONTEXT,
            Jolokia.PATH,
            ConfigKey.DISABLE_DETECTORS,
            "true",
            ConfigKey.ALLOW_ERROR_DETAILS,
            "false");

    @Override
    public @Nullable String getConfig(ConfigKey key) {
        return SETTINGS.getOrDefault(key, key.getDefaultValue());
    }

    @Override
    public Set<ConfigKey> getConfigKeys() {
        return SETTINGS.keySet();
    }

    @Override
    public boolean containsKey(ConfigKey key) {
        return SETTINGS.containsKey(key);
    }

    @Override
    public Map<String, String> getNetworkConfig() {
        return Map.of();
    }

    @Override
    public SecurityDetails getSecurityDetails() {
        SecurityDetails details = new SecurityDetails();
        details.registerAuthenticationMethod(SecurityDetails.AuthMethod.BASIC, "safca");
        return details;
    }
}
