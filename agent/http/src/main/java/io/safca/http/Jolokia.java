package io.safca.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.util.Map;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jolokia.json.JSONStructure;
import org.jolokia.server.core.http.HttpRequestHandler;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.service.JolokiaServiceManagerFactory;
import org.jolokia.server.core.service.api.JolokiaContext;
import org.jolokia.server.core.service.api.JolokiaServiceManager;
import org.jolokia.service.serializer.JolokiaSerializer;
import org.slf4j.Logger;

/** Jolokia's commands on the {@code safca} domain, whatever carries them. */
final class Jolokia {
    static final String PATH = "/jolokia";

    private static final ThreadLocal<AnswerBudget> BUDGET = new ThreadLocal<>();

    private final JolokiaContext context;

    Jolokia(Logger log) {
        JolokiaServiceManager services = JolokiaServiceManagerFactory.createJolokiaServiceManager(
                new JolokiaSettings(), new JolokiaLog(log), new DomainRestrictor());
        services.addService(new JolokiaSerializer());
        services.addService(new DomainRequestHandler(BUDGET::get));
        context = services.start();
        try {
            // Jolokia has just put two MBeans of its own among the application's.
            ObjectName own = new ObjectName("jolokia:agent=" + JolokiaSettings.AGENT_ID + ",*");
            for (ObjectName name : ManagementFactory.getPlatformMBeanServer().queryNames(own, null)) {
                context.unregisterMBean(name);
            }
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For one request on this thread, since it keeps that request's options in a field. */
    HttpRequestHandler handler(AnswerBudget budget) {
        BUDGET.set(budget);
        return new HttpRequestHandler(context);
    }

    /** Answers a request that has come over a link. */
    String answer(String request, AnswerBudget budget) throws IOException {
        try {
            JSONStructure answer = handler(budget)
                    .handlePostRequest(PATH, new ByteArrayInputStream(request.getBytes(UTF_8)), "UTF-8", Map.of());
            budget.requireNotRefused();
            StringWriter text = new StringWriter();
            answer.writeJSONString(new EscapeRepair(text));
            return text.toString();
        } catch (BadRequestException | EmptyResponseException | AnswerBudget.Refusal e) {
            throw new IOException(e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw new IOException("the request is nested too deeply", e);
        }
    }
}
