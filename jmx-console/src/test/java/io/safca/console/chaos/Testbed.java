package io.safca.console.chaos;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.Etcd;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import io.safca.testkit.Waits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** The processes of a fleet that is set up as the {@link Guide} says, with TLS on every connection and etcd's own login. */
final class Testbed {
    static final List<String> PEER_URLS =
            Role.PEER.hosts().stream().map(host -> "https://" + host + ":8779").toList();

    /** The fleet never has the nodes that this asks for, so some action is nearly always under way. */
    private static final String SUPERVISOR = """
            version: 1
            nodes: {min: 9, max: 9}
            probes: {local: 'http://{host}:8080/health', pool: orders}
            timing: {round: 1s, persist: 1, settle: 1s, grace: 1s}
            commands:
              add:
                run:
                  - [sh, -c, 'echo $SAFCA_TERM $SAFCA_ACTION 0 >> hooks.log; sleep 1']
                  - [sh, -c, 'echo $SAFCA_TERM $SAFCA_ACTION 1 >> hooks.log; sleep 1']
                  - [sh, -c, 'echo $SAFCA_TERM $SAFCA_ACTION 2 >> hooks.log; sleep 1']
            """;

    final Path folder;
    final Network network;

    private final List<Life> lives = new CopyOnWriteArrayList<>();
    private final Map<String, Life> latest = new ConcurrentHashMap<>();

    /** One process of a host, from its start to its kill. */
    static final class Life {
        final String host;
        final ChildProcess process;

        /** By {@link System#nanoTime}, which all processes share. It is set before the kill. */
        volatile long end = Long.MAX_VALUE;

        volatile boolean serves;

        Life(String host, ChildProcess process) {
            this.host = host;
            this.process = process;
        }
    }

    Testbed(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        network = new Network(Role.allHosts(), folder);
        Files.writeString(folder.resolve("safca.yaml"), Guide.block("join:"));
        Files.writeString(folder.resolve("supervise.yaml"), SUPERVISOR);
        Network.run(shell("keytool() { command keytool -J" + Network.NO_PERF_DATA + " \"$@\"; }\n"
                + Guide.block("keytool") + """
                openssl rand -hex 16 > etcd.password
                key='-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
                openssl req $key -subj /CN=issuer -keyout etcd-ca.key -out etcd-ca.pem
                for host in etcd-1 etcd-2 etcd-3; do
                  openssl req $key -subj /CN=member -CA etcd-ca.pem -CAkey etcd-ca.key -keyout $host.key -out $host.pem \\
                    -addext subjectAltName=DNS:$host -addext basicConstraints=CA:false
                done
                """));
    }

    /** In the run's folder, where {@code etcdctl} reaches the members. */
    ProcessBuilder shell(String script) {
        ProcessBuilder command = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
        Map<String, String> variables = command.environment();
        variables.put("PATH", JavaCommand.THIS_JDK.resolve("bin") + File.pathSeparator + variables.get("PATH"));
        variables.put("ETCDCTL_ENDPOINTS", "https://etcd-1:2379,https://etcd-2:2379,https://etcd-3:2379");
        variables.put("ETCDCTL_CACERT", "etcd-ca.pem");
        variables.put("ETCDCTL_DIAL_TIMEOUT", "60s");
        variables.put("ETCDCTL_COMMAND_TIMEOUT", "60s");
        return command;
    }

    void startSinglePeer() throws IOException {
        launch("peer-1", peer(Guide.block("peer()")));
        life("peer-1").process.awaitOutput("This peer is at");
    }

    void addEtcdUser() throws IOException, InterruptedException {
        Waits.until(
                "etcd", () -> ChildProcess.run(shell("etcdctl endpoint health")).exit() == 0);
        Network.run(shell(Guide.block("etcdctl") + """
                etcdctl user add root --interactive=false < operators.password
                etcdctl user grant-role root root
                etcdctl auth enable
                """));
    }

    void moveToEtcd() throws IOException, InterruptedException {
        life("peer-1").process.terminate();
        launch("peer-1", peerOnEtcd(Guide.block("--import")));
        life("peer-1").process.awaitOutput("the table is read from etcd");
        start("peer-2");
        start("peer-3");
        Files.writeString(
                folder.resolve("safca.yaml"),
                Guide.block("join:").replace(PEER_URLS.get(0), String.join(";", PEER_URLS)));
    }

    /** It does not wait for the process to be ready. */
    void start(String host) throws IOException {
        if (Role.PEER.hosts().contains(host)) {
            launch(host, peerOnEtcd(Guide.block("--import").replace("--import fleet", "")));
        } else {
            launch(host, Role.MEMBER.hosts().contains(host) ? member(host) : node(host));
        }
    }

    private ProcessBuilder peerOnEtcd(String call) throws IOException {
        return peer(Guide.block("peer()")
                .replace("peer --state fleet", call.strip() + " --supervise supervise.yaml --act"));
    }

    private ProcessBuilder peer(String script) {
        String java =
                JavaCommand.java("-Xmx192m", Network.NO_PERF_DATA, "-jar", Project.CONSOLE_JAR.toString())
                        .command()
                        .stream()
                        .collect(Collectors.joining("' '", "'", "'"));
        return shell("safca() { exec " + java + " \"$@\"; }\n" + script);
    }

    /** Its tokens expire within seconds, where the default is five minutes. Its history is kept whole. */
    private ProcessBuilder member(String host) {
        Map<String, String> cluster = Role.MEMBER.hosts().stream()
                .collect(Collectors.toMap(each -> each, each -> "https://" + network.address(each) + ":2380"));
        return JavaCommand.append(
                Etcd.member(host, "https://" + network.address(host) + ":2379", cluster, folder),
                "--cert-file=" + host + ".pem",
                "--key-file=" + host + ".key",
                "--peer-auto-tls",
                "--enable-grpc-gateway=false",
                "--auth-token-ttl=10");
    }

    private static ProcessBuilder node(String host) {
        return JavaCommand.program(
                RecordingShop.class,
                "-Xmx96m",
                Network.NO_PERF_DATA,
                Project.agent("config=safca.yaml,labels=name=" + host + ";zone=east"));
    }

    private void launch(String host, ProcessBuilder command) throws IOException {
        long earlier = lives.stream().filter(life -> life.host.equals(host)).count();
        Path log = folder.resolve(host + "." + earlier + ".log");
        Life life = new Life(host, ChildProcess.start(Network.on(host, command.directory(folder.toFile())), log));
        lives.add(life);
        latest.put(host, life);
    }

    void kill(String host) {
        Life life = life(host);
        life.end = Math.min(life.end, System.nanoTime());
        life.process.kill();
    }

    Life life(String host) {
        return Objects.requireNonNull(latest.get(host));
    }

    List<Life> lives(Role role) {
        return lives.stream().filter(life -> role.hosts().contains(life.host)).toList();
    }
}
