package io.safca.console.cli.fleet;

import io.safca.console.connection.Login;
import io.safca.console.connection.Transport;
import io.safca.console.fleet.table.EtcdSettings;
import io.safca.console.fleet.table.EtcdTable;
import io.safca.console.fleet.table.FolderTable;
import io.safca.console.fleet.table.SharedTable;
import io.safca.console.text.Failure;
import io.safca.protocol.fleet.PeerUrls;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code fleet serve} needs to be a peer: where its table is, and how others reach it. */
final class PeerOptions {
    private static final Path DEFAULT_STATE = Path.of("safca-fleet");

    @Option(
            names = "--state",
            paramLabel = "FOLDER",
            description = "Where a single peer keeps its table. Default: safca-fleet.")
    @Nullable
    Path state;

    @Option(
            names = "--etcd",
            paramLabel = "URL",
            description = "Or the members of an etcd that several peers share, between commas.")
    List<String> etcd = List.of();

    @Option(
            names = "--etcd-prefix",
            paramLabel = "TEXT",
            description = "What the fleet's keys begin with. Default: safca/.")
    String prefix = "safca/";

    @Option(
            names = "--etcd-user",
            paramLabel = "NAME",
            description = "The user, if etcd asks for a login. Default: safca.")
    String user = "safca";

    @Option(
            names = "--etcd-password-file",
            paramLabel = "FILE",
            description = "That user's password, on the first line.")
    @Nullable
    Path passwordFile;

    @Option(
            names = "--etcd-cacert",
            paramLabel = "FILE",
            description = "A PEM file with the issuer of etcd's certificates. Default: the JVM's trust store.")
    @Nullable
    Path cacert;

    @Option(
            names = "--etcd-cert",
            paramLabel = "FILE",
            description = "A PEM file with this peer's certificate, if etcd asks for one.")
    @Nullable
    Path cert;

    @Option(names = "--etcd-key", paramLabel = "FILE", description = "A PEM file with its key, in PKCS #8.")
    @Nullable
    Path key;

    @Option(
            names = "--import",
            paramLabel = "FOLDER",
            description = "The state folder of a single peer, whose settings etcd is to take over if it has none.")
    @Nullable
    Path imported;

    @Option(
            names = "--advertise",
            paramLabel = "URL",
            description =
                    "How nodes and other peers reach this one. Default: where it listens, or else this machine's name.")
    @Nullable
    String advertise;

    boolean isGiven() {
        return state != null || isShared() || imported != null || advertise != null;
    }

    boolean isShared() {
        return !etcd.isEmpty();
    }

    /** Throws an {@link IllegalArgumentException} for options that do not fit together. */
    SharedTable openTable(boolean plainHttp, Consumer<String> news) {
        if (advertise != null) {
            var unused = PeerUrls.parse("--advertise", advertise);
        }
        if (!isShared()) {
            if (imported != null) {
                throw new IllegalArgumentException("--import needs --etcd");
            }
            return FolderTable.open(Objects.requireNonNullElse(state, DEFAULT_STATE));
        }
        if (state != null) {
            throw new IllegalArgumentException(
                    "give --state or --etcd; to move a folder's settings to etcd, give --import FOLDER");
        }
        if ((cert == null) != (key == null)) {
            throw new IllegalArgumentException("--etcd-cert and --etcd-key go together");
        }
        if (imported != null && !Files.isDirectory(imported)) {
            throw new Failure("the state folder " + imported + " does not exist");
        }
        Login login = (passwordFile == null ? Login.NONE : Login.read(user, passwordFile))
                .over(new Transport(plainHttp, null));
        String folder = prefix.endsWith("/") ? prefix : prefix + "/";
        EtcdTable table = new EtcdTable(
                new EtcdSettings(FleetSubcommand.urls("--etcd", etcd), folder, login, cacert, cert, key), news);
        if (imported != null) {
            try (FolderTable old = FolderTable.open(imported)) {
                table.beginWith(old.under(""));
            }
        }
        return table;
    }

    /** @param listening the URL of the listener, whose host may be a wildcard */
    URI self(URI listening) {
        try {
            return advertise != null
                    ? PeerUrls.parse("--advertise", advertise)
                    : PeerUrls.parse(
                            "--host",
                            InetAddress.getByName(listening.getHost()).isAnyLocalAddress()
                                    ? listening.getScheme() + "://"
                                            + InetAddress.getLocalHost().getHostName() + ":" + listening.getPort()
                                    : listening.toString());
        } catch (UnknownHostException | IllegalArgumentException e) {
            throw new Failure("this machine's name cannot be used (" + e.getMessage() + "): give --advertise URL", e);
        }
    }
}
