package io.safca.console.fleet.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.KeyValue;
import io.etcd.jetcd.Txn;
import io.etcd.jetcd.Watch;
import io.etcd.jetcd.common.exception.ErrorCode;
import io.etcd.jetcd.common.exception.EtcdException;
import io.etcd.jetcd.election.LeaderKey;
import io.etcd.jetcd.kv.GetResponse;
import io.etcd.jetcd.kv.TxnResponse;
import io.etcd.jetcd.op.Cmp;
import io.etcd.jetcd.op.CmpTarget;
import io.etcd.jetcd.op.Op;
import io.etcd.jetcd.options.DeleteOption;
import io.etcd.jetcd.options.GetOption;
import io.etcd.jetcd.options.PutOption;
import io.etcd.jetcd.options.WatchOption;
import io.etcd.jetcd.watch.WatchEvent;
import io.etcd.jetcd.watch.WatchResponse;
import io.safca.console.text.Failure;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table in etcd. Each peer has a lease, and stands in etcd's election under it, so the candidates are also the list of peers.
 * A term is the revision at which the leader's key was made, and a write under it is a transaction that compares that key.
 *
 * <p>One thread keeps a connection to one member at a time, with a watch that feeds the copy. When a renewal of the lease fails,
 * it goes on to the next member and reads the table afresh. A client over all members would go on sending to one that is paused or
 * cut off, which fails no call. The monitor guards the copy's writers, {@code client} and {@code revision}.
 */
public final class EtcdTable extends SharedTable {
    /** A dead leader is replaced after this. It leaves time to try a second member, and for etcd to elect a leader of its own. */
    private static final Duration LEASE = Duration.ofSeconds(5);

    private static final Duration RENEW_EVERY = Duration.ofSeconds(1);
    private static final Duration RENEWAL_TIMEOUT = Duration.ofMillis(1500);
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(4);
    private static final String ELECTION = "leader";

    private final EtcdSettings settings;
    private final Consumer<String> news;
    private final Thread keeper = new Thread(this::keepConnected, "safca-etcd");

    private final Map<String, Entry> toImport = new ConcurrentHashMap<>();

    private @Nullable Client client;
    private long revision;

    private volatile @Nullable URI self;
    private volatile long lease;
    private volatile long renewedAt = System.nanoTime() - LEASE.toNanos();
    private volatile @Nullable Term elected;
    private volatile boolean closed;

    /** It connects once the peer has entered, and goes on trying for as long as it takes. */
    public EtcdTable(EtcdSettings settings, Consumer<String> news) {
        settings.check();
        this.settings = settings;
        this.news = news;
        keeper.setDaemon(true);
    }

    /** Has these entries written, each unless its key exists, before this peer reads the table. Call it before it enters. */
    public void beginWith(Map<String, Entry> entries) {
        toImport.putAll(entries);
    }

    @Override
    public void enter(URI peer) {
        self = peer;
        keeper.start();
    }

    private void keepConnected() {
        Map<URI, String> problems = new HashMap<>();
        List<URI> members = settings.members();
        for (int next = ThreadLocalRandom.current().nextInt(members.size());
                !closed;
                next = (next + 1) % members.size()) {
            URI member = members.get(next);
            try (Client connected = settings.connect(member)) {
                stayWith(connected, () -> {
                    problems.clear();
                    news.accept("the table is read from etcd at " + member);
                });
            } catch (RuntimeException e) {
                String why = e instanceof Failure ? String.valueOf(e.getMessage()) : Failure.reason(e);
                if (!closed && !why.equals(problems.put(member, why))) {
                    news.accept("at " + member + ", " + why);
                }
            }
            LockSupport.parkNanos(problems.size() == members.size() ? RENEW_EVERY.toNanos() / 2 : 0);
        }
    }

    private void stayWith(Client etcd, Runnable connected) {
        long renewed = renew(etcd, CALL_TIMEOUT);
        importEntries(etcd);
        long began = load(etcd);
        renewedAt = renewed; // Only now, or a copy from before the connection was lost would pass for a current one.
        CompletableFuture<Void> broken = new CompletableFuture<>();
        WatchOption all = WatchOption.builder()
                .isPrefix(true)
                .withRevision(began + 1)
                .withRequireLeader(true)
                .build();
        Watch.Watcher watcher = etcd.getWatchClient()
                .watch(
                        bytes(""),
                        all,
                        Watch.listener(response -> follow(etcd, response), broken::completeExceptionally));
        try {
            connected.run();
            for (; !closed; renewedAt = renew(etcd, RENEWAL_TIMEOUT)) {
                stand(etcd);
                LockSupport.parkNanos(RENEW_EVERY.toNanos());
                if (broken.isDone()) {
                    await(broken, Duration.ZERO);
                }
            }
        } finally {
            synchronized (this) {
                client = null;
            }
            watcher.close();
        }
    }

    private void importEntries(Client etcd) {
        for (String key : List.copyOf(toImport.keySet())) {
            ByteSequence value =
                    ByteSequence.from(Objects.requireNonNull(toImport.get(key)).value(), UTF_8);
            boolean taken = create(etcd, key, value, PutOption.DEFAULT);
            toImport.remove(key);
            if (!key.contains("/")) {
                news.accept(
                        taken
                                ? "etcd has taken over the " + key
                                : "etcd has its own " + key + " already, so the folder's are not imported");
            }
        }
    }

    /** Returns an instant from which the lease lasts for its whole time. */
    private long renew(Client etcd, Duration timeout) {
        long asked = System.nanoTime();
        if (lease == 0 || !keepAlive(etcd, timeout)) {
            lease = await(etcd.getLeaseClient().grant(LEASE.toSeconds()), CALL_TIMEOUT)
                    .getID();
        }
        return asked;
    }

    /** False if the lease has expired. */
    private boolean keepAlive(Client etcd, Duration timeout) {
        return await(
                etcd.getLeaseClient().keepAliveOnce(lease).handle((renewed, trouble) -> {
                    Throwable cause = trouble instanceof CompletionException ? trouble.getCause() : trouble;
                    if (cause == null
                            || (cause instanceof EtcdException e && e.getErrorCode() == ErrorCode.NOT_FOUND)) {
                        return cause == null && renewed.getTTL() > 0;
                    }
                    throw new CompletionException(cause);
                }),
                timeout);
    }

    /**
     * Makes the key that a campaign would, and campaigns only once that is the oldest. A campaign that has to wait does so inside the
     * member, with the token that it came with. If that has expired when etcd next loses its own leader, the member retries for ever,
     * and nobody is elected.
     */
    private void stand(Client etcd) {
        ByteSequence url = ByteSequence.from(String.valueOf(self), UTF_8);
        Entry candidacy = get(candidateKey());
        if (candidacy == null) {
            var unused = create(
                    etcd,
                    candidateKey(),
                    url,
                    PutOption.builder().withLeaseId(lease).build());
        } else if (won() == null && candidates().findFirst().equals(Optional.of(candidacy))) {
            LeaderKey leader = await(etcd.getElectionClient().campaign(bytes(ELECTION), lease, url), CALL_TIMEOUT)
                    .getLeader();
            elected = new Term(leader.getRevision(), key(leader.getKey()));
        }
    }

    /** False if the key exists. */
    private boolean create(Client etcd, String key, ByteSequence value, PutOption option) {
        return await(
                        etcd.getKVClient()
                                .txn()
                                .If(new Cmp(bytes(key), Cmp.Op.EQUAL, CmpTarget.modRevision(0)))
                                .Then(Op.put(bytes(key), value, option))
                                .commit(),
                        CALL_TIMEOUT)
                .isSucceeded();
    }

    private String candidateKey() {
        return ELECTION + "/" + Long.toHexString(lease);
    }

    /** Oldest first. */
    private Stream<Entry> candidates() {
        return under(ELECTION + "/").values().stream().sorted(Comparator.comparingLong(Entry::revision));
    }

    /** The term of the present candidacy; null unless that has been elected. */
    private @Nullable Term won() {
        Term term = elected;
        Entry candidacy = get(candidateKey());
        return term != null && candidacy != null && candidacy.revision() == term.number() ? term : null;
    }

    private long load(Client etcd) {
        GetResponse all = await(
                etcd.getKVClient()
                        .get(bytes(""), GetOption.builder().isPrefix(true).build()),
                CALL_TIMEOUT);
        synchronized (this) {
            Set<String> gone = new HashSet<>(copy.keySet());
            for (KeyValue each : all.getKvs()) {
                gone.remove(key(each.getKey()));
                changed(key(each.getKey()), entry(each));
            }
            gone.forEach(key -> changed(key, null));
            client = etcd;
            revision = all.getHeader().getRevision();
            notifyAll();
            return revision;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private synchronized void follow(Client etcd, WatchResponse response) {
        if (etcd == client) {
            for (WatchEvent event : response.getEvents()) {
                KeyValue each = event.getKeyValue();
                changed(key(each.getKey()), event.getEventType() == WatchEvent.EventType.DELETE ? null : entry(each));
                revision = Math.max(revision, each.getModRevision());
                if (key(each.getKey()).startsWith(ELECTION + "/")) {
                    LockSupport.unpark(keeper); // It may be this peer's turn.
                }
            }
            notifyAll();
        }
    }

    @Override
    public boolean replace(String key, @Nullable Entry seen, @Nullable String value, @Nullable Term term) {
        ByteSequence name = bytes(key);
        Txn txn = connected()
                .getKVClient()
                .txn()
                .If(new Cmp(name, Cmp.Op.EQUAL, CmpTarget.modRevision(seen == null ? 0 : seen.revision())));
        if (term != null) {
            txn = txn.If(new Cmp(bytes(term.key()), Cmp.Op.EQUAL, CmpTarget.createRevision(term.number())));
        }
        Op write = value == null
                ? Op.delete(name, DeleteOption.DEFAULT)
                : Op.put(name, ByteSequence.from(value, UTF_8), PutOption.DEFAULT);
        Op readTerm = Op.get(term == null ? name : bytes(term.key()), GetOption.DEFAULT);
        TxnResponse done = await(txn.Then(write).Else(readTerm).commit(), CALL_TIMEOUT);
        if (done.isSucceeded()) {
            long written = done.getHeader().getRevision();
            awaitCopy(() -> revision >= written || (seen == null && value == null));
            return true;
        }
        if (term != null
                && done.getGetResponses().get(0).getKvs().stream()
                        .noneMatch(it -> it.getCreateRevision() == term.number())) {
            throw new Deposed();
        }
        awaitCopy(() -> !Objects.equals(get(key), seen));
        return false;
    }

    private synchronized Client connected() {
        awaitCopy(() -> client != null);
        return Objects.requireNonNull(client);
    }

    private synchronized void awaitCopy(BooleanSupplier caughtUp) {
        long end = System.nanoTime() + CALL_TIMEOUT.toNanos();
        try {
            while (!caughtUp.getAsBoolean()) {
                long left = end - System.nanoTime();
                if (left <= 0) {
                    throw new Failure("etcd does not answer");
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted while waiting for etcd", e);
        }
    }

    private static <T> T await(CompletableFuture<T> call, Duration timeout) {
        try {
            return call.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new Failure("etcd does not answer", e);
        } catch (ExecutionException e) {
            throw new Failure("etcd fails (" + Failure.reason(e) + ")", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted while waiting for etcd", e);
        }
    }

    @Override
    public boolean isCurrent() {
        return System.nanoTime() - renewedAt < LEASE.toNanos()
                && !under(ELECTION + "/").isEmpty();
    }

    @Override
    public List<URI> peers() {
        return candidates().map(entry -> URI.create(entry.value())).distinct().toList();
    }

    @Override
    public @Nullable Term term() {
        return isCurrent() ? won() : null;
    }

    /** It gives its lease back, so that another peer is elected at once. */
    @Override
    public void close() {
        Client etcd;
        synchronized (this) {
            etcd = client;
        }
        try {
            if (etcd != null) {
                await(etcd.getLeaseClient().revoke(lease), RENEWAL_TIMEOUT);
            }
        } catch (Failure e) {
            // It expires instead.
        }
        closed = true;
        keeper.interrupt();
    }

    private ByteSequence bytes(String key) {
        return ByteSequence.from(settings.prefix() + key, UTF_8);
    }

    private String key(ByteSequence bytes) {
        return bytes.toString(UTF_8).substring(settings.prefix().length());
    }

    private static Entry entry(KeyValue stored) {
        return new Entry(stored.getValue().toString(UTF_8), stored.getModRevision());
    }
}
