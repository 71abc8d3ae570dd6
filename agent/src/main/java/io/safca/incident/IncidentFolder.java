package io.safca.incident;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import io.safca.file.PrivateFiles;
import io.safca.protocol.Text;
import io.safca.protocol.TextFile;
import io.safca.protocol.state.Incident;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Incidents on disk, one JSON file each. A file is replaced whole, so a crash leaves its last version, and JVMs that share the folder never
 * write the same one. One thread at a time uses it.
 */
public final class IncidentFolder {
    /** It rises only when a reader of the old one would misread the new. */
    static final int FORMAT = 1;

    private static final String SUFFIX = ".json";
    private static final int LARGEST = 256 << 10;

    private final Path folder;
    private final Consumer<String> warn;
    private boolean failing;

    /** Gson loads with this class, and so not before {@code main}. */
    private static final class Json {
        static final Gson GSON =
                new GsonBuilder().disableHtmlEscaping().setPrettyPrinting().create();
    }

    public IncidentFolder(Path state, Consumer<String> warn) {
        this.folder = state.resolve("incidents");
        this.warn = warn;
    }

    /** A file that cannot be read is left as it is, for a later release or for its owner. */
    void read(Consumer<Incident> reader) {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
            for (Path file : files) {
                try {
                    reader.accept(read(file));
                } catch (IOException | RuntimeException e) {
                    String why = e.getClass() == IOException.class ? e.getMessage() : "it is damaged";
                    warn.accept(Text.plain("The incident in " + file + " is left out: " + why));
                }
            }
        } catch (IOException e) {
            warn.accept(Text.plain("The incidents in " + folder + " cannot be read: " + e));
        }
    }

    private static Incident read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("it is not a file");
        }
        JsonObject json = Json.GSON.fromJson(TextFile.read("it", file, LARGEST), JsonObject.class);
        int format = json.get("format").getAsInt();
        if (format != FORMAT) {
            throw new IOException("its format is " + format + ", and this release reads format " + FORMAT);
        }
        Incident incident = Json.GSON.fromJson(json, Incident.class);
        if (!file.getFileName().toString().equals(incident.id() + SUFFIX)) {
            throw new IOException("its name is not its id");
        }
        return incident;
    }

    void write(Incident incident) {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        Json.GSON.toJsonTree(incident).getAsJsonObject().asMap().forEach(json::add);
        try {
            Path draft =
                    PrivateFiles.createFile(PrivateFiles.createFolder(folder).resolve(incident.id() + ".tmp"));
            try {
                Files.writeString(draft, Json.GSON.toJson(json) + "\n", WRITE, TRUNCATE_EXISTING, SYNC);
                Files.move(draft, folder.resolve(incident.id() + SUFFIX), ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            failing = false;
        } catch (IOException e) {
            complain(e);
        }
    }

    void delete(String id) {
        try {
            Files.deleteIfExists(folder.resolve(id + SUFFIX));
        } catch (IOException e) {
            complain(e);
        }
    }

    private void complain(IOException cause) {
        if (!failing) {
            failing = true;
            warn.accept(Text.plain("Incidents cannot be saved in " + folder + ": " + cause));
        }
    }
}
