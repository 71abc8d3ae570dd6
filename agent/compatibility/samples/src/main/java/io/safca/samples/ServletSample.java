package io.safca.samples;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The web application for a stand-alone Tomcat. {@code /report} runs in a pool that belongs to the application. */
@WebServlet(urlPatterns = "/*", loadOnStartup = 1)
public final class ServletSample extends HttpServlet {
    private final Endpoints endpoints = new Endpoints();
    private final AtomicInteger threads = new AtomicInteger();
    private final ExecutorService reports =
            Executors.newFixedThreadPool(2, task -> new Thread(task, "reports-" + threads.incrementAndGet()));

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String path = request.getRequestURI();
        SampleResponse answer = path.equals("/report")
                ? CompletableFuture.supplyAsync(() -> endpoints.serve("/wait"), reports)
                        .join()
                : endpoints.serve(path);
        response.setStatus(answer.status());
        response.getWriter().print(answer.body());
    }

    @Override
    public void destroy() {
        reports.shutdown();
        endpoints.close();
    }
}
