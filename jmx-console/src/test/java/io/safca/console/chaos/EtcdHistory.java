package io.safca.console.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.testkit.ChildProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every write to the fleet's documents, oldest first, as {@code etcdctl} reads them from etcd's own history. */
record EtcdHistory(List<Write> writes) {
    private static final String PREFIX = "safca/";
    private static final String LOGIN = "export ETCDCTL_USER=safca:$(cat etcd.password); ";

    /** @param electedTerm by etcd's rule, the revision that made the oldest key of the election at that time; 0 for none */
    record Write(String key, long revision, JsonObject value, long electedTerm) {
        /** That of its writer; 0 for one who did not write as the leader. */
        long term() {
            return value.has("term") ? value.get("term").getAsLong() : 0;
        }
    }

    static EtcdHistory read(Testbed testbed) throws IOException, InterruptedException {
        String end = PREFIX + "end-of-history";
        Network.run(testbed.shell(LOGIN + "etcdctl put " + end + " {}"));
        try (ChildProcess watch = ChildProcess.start(
                testbed.shell(LOGIN + "exec etcdctl watch --prefix " + PREFIX + " --rev=1 --write-out=json"))) {
            watch.awaitOutput(Base64.getEncoder().encodeToString(end.getBytes(UTF_8)) + ".*\\n");
            String all = watch.out();
            return parse(all.substring(0, all.lastIndexOf('\n')));
        }
    }

    private static EtcdHistory parse(String responses) {
        List<Write> writes = new ArrayList<>();
        Map<String, Long> candidates = new HashMap<>();
        for (String response : responses.lines().toList()) {
            for (JsonElement event :
                    JsonParser.parseString(response).getAsJsonObject().getAsJsonArray("Events")) {
                JsonObject stored = event.getAsJsonObject().getAsJsonObject("kv");
                String key = text(stored.get("key")).substring(PREFIX.length());
                if (!stored.has("value")) {
                    candidates.remove(key);
                } else if (key.startsWith("leader/")) {
                    candidates.put(key, stored.get("create_revision").getAsLong());
                } else {
                    writes.add(new Write(
                            key,
                            stored.get("mod_revision").getAsLong(),
                            JsonParser.parseString(text(stored.get("value"))).getAsJsonObject(),
                            candidates.values().stream().min(Long::compare).orElse(0L)));
                }
            }
        }
        return new EtcdHistory(writes);
    }

    private static String text(JsonElement base64) {
        return new String(Base64.getDecoder().decode(base64.getAsString()), UTF_8);
    }

    List<Write> of(String key) {
        return writes.stream().filter(write -> write.key.equals(key)).toList();
    }

    <T> List<T> values(String key, Class<T> type) {
        Gson gson = new Gson();
        return of(key).stream().map(write -> gson.fromJson(write.value, type)).toList();
    }
}
