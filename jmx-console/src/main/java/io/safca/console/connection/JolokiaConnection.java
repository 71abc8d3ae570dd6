package io.safca.console.connection;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.connection.JolokiaClient.Answer;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.MBeanCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import javax.management.ObjectName;

/** A connection by Jolokia's POST protocol. */
public final class JolokiaConnection implements Connection {
    private static final int MBEANS_IN_A_PAGE = 100;

    private final JolokiaClient client;
    private final Target.Jolokia target;
    private final Login login;

    public JolokiaConnection(Target.Jolokia target, Login login) {
        this.client = new JolokiaClient(login.transport());
        this.target = target;
        this.login = login;
    }

    @Override
    public List<ObjectName> search(ObjectName pattern) {
        return ask(JolokiaRequest.search(pattern.toString())).orThrow().getAsJsonArray().asList().stream()
                .map(name -> ObjectNames.of(name.getAsString()))
                .toList();
    }

    @Override
    public Map<ObjectName, JsonObject> read(ObjectName pattern) {
        Answer answer = ask(JolokiaRequest.read(pattern.toString()));
        if (answer.tooLarge()) {
            return readInPages(search(pattern));
        }
        Map<ObjectName, JsonObject> found = new HashMap<>();
        if (!answer.notFound()) {
            answer.orThrow()
                    .getAsJsonObject()
                    .asMap()
                    .forEach((name, attributes) -> found.put(ObjectNames.of(name), attributes.getAsJsonObject()));
        }
        return found;
    }

    private Map<ObjectName, JsonObject> readInPages(List<ObjectName> names) {
        Map<ObjectName, JsonObject> found = new HashMap<>();
        for (int from = 0; from < names.size(); from += MBEANS_IN_A_PAGE) {
            List<ObjectName> page = names.subList(from, Math.min(names.size(), from + MBEANS_IN_A_PAGE));
            List<Answer> answers = ask(JolokiaRequest.bulk(
                            page.stream().map(name -> JolokiaRequest.read(name.toString()))))
                    .parts();
            for (int i = 0; i < page.size(); i++) {
                if (!answers.get(i).notFound()) {
                    found.put(page.get(i), answers.get(i).orThrow().getAsJsonObject());
                }
            }
        }
        return found;
    }

    @Override
    public JsonElement read(ObjectName name, String attribute) {
        return ask(JolokiaRequest.readByName(name.toString(), List.of(attribute)))
                .orThrow();
    }

    @Override
    public void write(ObjectName name, String attribute, String value) {
        ask(JolokiaRequest.write(name.toString(), attribute, value)).orThrow();
    }

    @Override
    public JsonElement invoke(ObjectName name, MBeanCall call) {
        return ask(JolokiaRequest.exec(name.toString(), call)).orThrow();
    }

    @Override
    public void close() {
        // Java 17's HttpClient has nothing to close.
    }

    private Answer ask(JolokiaRequest request) {
        try {
            return client.send(target, login, request).get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Failure failure ? failure : new Failure(Failure.reason(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted while waiting for " + target, e);
        }
    }
}
