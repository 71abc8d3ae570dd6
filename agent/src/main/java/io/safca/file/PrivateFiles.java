package io.safca.file;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * Files and folders that are their owner's alone from the moment they exist, whatever the umask. Where there are no POSIX
 * permissions, they inherit the access rules of their folder.
 */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-------");
    private static final Set<PosixFilePermission> FOLDER = PosixFilePermissions.fromString("rwx------");

    private PrivateFiles() {}

    /** A folder that exists stays as it is, since others may use it too. */
    public static Path createFolder(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            try {
                if (!Files.isDirectory(parent)) {
                    Files.createDirectories(parent);
                }
                Files.createDirectory(folder, attributes(folder, FOLDER));
            } catch (FileAlreadyExistsException e) {
                if (!Files.isDirectory(folder)) {
                    throw new IOException(e.getFile() + " is not a folder", e);
                }
            }
        }
        return folder;
    }

    /** A file that exists keeps its contents. It is not opened, since closing it would release this JVM's lock on it. */
    public static Path createFile(Path file) throws IOException {
        try {
            Files.createFile(file, attributes(file, FILE));
        } catch (FileAlreadyExistsException e) {
            restrict(file);
        }
        return file;
    }

    /** Takes away what others may do with a file or folder of the agent's, if it exists and is no link. */
    public static void restrict(Path path) {
        try {
            if (isPosix(path) && !Files.isSymbolicLink(path)) {
                Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
                if (permissions.retainAll(FOLDER)) {
                    Files.setPosixFilePermissions(path, permissions);
                }
            }
        } catch (IOException | SecurityException e) {
            // It is absent, another user's, or on a volume whose mount fixes the permissions.
        }
    }

    private static FileAttribute<?>[] attributes(Path path, Set<PosixFilePermission> permissions) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)}
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
