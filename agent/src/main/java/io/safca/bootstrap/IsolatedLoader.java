package io.safca.bootstrap;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.AllPermission;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Enumeration;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent and its libraries. The jar stores entry {@code X} as {@code META-INF/safca/X.isolated}, so neither
 * the application nor a class-path scanner finds them. The parent is the platform loader, so they cannot see the
 * application either.
 */
final class IsolatedLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final File file;

    /** Open for the life of the JVM: an upgrade may replace the file while classes are still to be loaded. */
    private final ZipFile jar;

    /** An agent can rewrite any class, so a security manager that the application installs later has nothing to keep from it. */
    private final ProtectionDomain domain;

    IsolatedLoader(File file) throws IOException, ReflectiveOperationException {
        super((ClassLoader)
                ClassLoader.class.getMethod("getPlatformClassLoader").invoke(null));
        this.file = file;
        this.jar = new ZipFile(file);
        Permissions all = new Permissions();
        all.add(new AllPermission());
        this.domain =
                new ProtectionDomain(IsolatedLoader.class.getProtectionDomain().getCodeSource(), all);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        ZipEntry entry = entry(name.replace('.', '/') + ".class");
        if (entry == null) {
            throw new ClassNotFoundException(name);
        }
        byte[] bytes = new byte[(int) entry.getSize()];
        try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
            in.readFully(bytes);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
        return defineClass(name, bytes, 0, bytes.length, domain);
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        ZipEntry entry = entry(name);
        try {
            return entry == null ? null : jar.getInputStream(entry);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected @Nullable URL findResource(String name) {
        ZipEntry entry = entry(name);
        try {
            return entry == null
                    ? null
                    : URI.create("jar:" + file.toURI() + "!/" + entry.getName()).toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        URL url = findResource(name);
        return url == null ? Collections.emptyEnumeration() : Collections.enumeration(Collections.singleton(url));
    }

    private @Nullable ZipEntry entry(String name) {
        return jar.getEntry("META-INF/safca/" + name + ".isolated");
    }
}
