package io.safca.samples;

import java.io.IOException;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.ValveBase;

/** Embedded Tomcat. It is a valve because a servlet cannot fit both Tomcat 9 (javax) and the later ones (jakarta). */
public final class TomcatSample extends ValveBase {
    private final Endpoints endpoints = new Endpoints();

    public static void main(String[] args) throws LifecycleException {
        var tomcat = new Tomcat();
        tomcat.setPort(Endpoints.PORT);
        tomcat.getConnector().setProperty("address", Endpoints.HOST);
        tomcat.getConnector().setProperty("maxThreads", Integer.toString(Endpoints.THREADS));
        tomcat.getEngine().getPipeline().addValve(new TomcatSample());
        tomcat.addContext("", null);
        tomcat.start();
        tomcat.getServer().await();
    }

    @Override
    public void invoke(Request request, Response response) throws IOException {
        SampleResponse answer = endpoints.serve(request.getRequestURI());
        response.setStatus(answer.status());
        response.getWriter().print(answer.body());
    }
}
