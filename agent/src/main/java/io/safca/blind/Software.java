package io.safca.blind;

import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server or a library, as an operator knows it.
 *
 * @param version empty if it is not known
 */
public record Software(String name, String version) {
    private static final Pattern JAR = Pattern.compile("([^/!]+?)-(\\d[^/!]*)\\.jar[!/]*$");

    /**
     * Takes the version from the manifest or the name of the jar that a class comes from. It reads no file and loads no class. A jar that is
     * not the software's own says nothing, since the application may have been packed into one with it.
     */
    public static Software of(
            String name, String className, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        if (loader == null || loader == ClassLoader.getPlatformClassLoader()) {
            return new Software(name, "");
        }
        String word = letters(name.split("[ -]", 2)[0]);
        Package known = loader.getDefinedPackage(className.substring(0, Math.max(0, className.lastIndexOf('.'))));
        if (known != null
                && known.getImplementationVersion() != null
                && letters(String.valueOf(known.getImplementationTitle())).contains(word)) {
            return new Software(name, known.getImplementationVersion());
        }
        CodeSource source = domain == null ? null : domain.getCodeSource();
        URL location = source == null ? null : source.getLocation();
        Matcher jar = JAR.matcher(location == null ? "" : String.valueOf(location.getPath()));
        return new Software(name, jar.find() && letters(jar.group(1)).contains(word) ? jar.group(2) : "");
    }

    private static String letters(String text) {
        return text.toLowerCase(Locale.ROOT).replace(".", "");
    }

    @Override
    public String toString() {
        return version.isEmpty() ? name : name + " " + version;
    }
}
