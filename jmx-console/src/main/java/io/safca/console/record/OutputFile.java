package io.safca.console.record;

import io.safca.console.text.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file to write. It takes the place of another only if the operator said so. */
public record OutputFile(Path path, boolean replace) {
    /** Fails now if {@link #open} would find the name taken, so that no work is wasted. */
    public void requireFree() {
        if (!replace && Files.exists(path)) {
            throw failure(new FileAlreadyExistsException(path.toString()));
        }
    }

    public OutputStream open() throws IOException {
        return replace ? Files.newOutputStream(path) : Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
    }

    public Failure failure(IOException cause) {
        if (cause instanceof FileAlreadyExistsException) {
            return new Failure(path + " exists: name another file with --output, or replace it with --force", cause);
        }
        String why = cause instanceof NoSuchFileException
                ? "its folder does not exist"
                : cause instanceof AccessDeniedException ? "permission denied" : Failure.reason(cause);
        return new Failure("cannot write " + path + " (" + why + "): name another file with --output", cause);
    }
}
