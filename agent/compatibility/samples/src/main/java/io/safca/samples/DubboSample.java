package io.safca.samples;

import java.io.IOException;
import org.apache.dubbo.config.ApplicationConfig;
import org.apache.dubbo.config.ProtocolConfig;
import org.apache.dubbo.config.RegistryConfig;
import org.apache.dubbo.config.ServiceConfig;
import org.apache.dubbo.config.bootstrap.DubboBootstrap;

/** A Dubbo provider with its default pool and no registry. {@code -Dprotocol=tri} has it speak Triple. */
public final class DubboSample {
    /** 127.0.0.1 as one number. Given an address that begins with 127, Dubbo listens on every interface. */
    static final String LOOPBACK = "2130706433";

    static final String PROTOCOL = System.getProperty("protocol", "dubbo");

    private DubboSample() {}

    public static void main(String[] args) {
        ApplicationConfig application = application("provider");
        var protocol = new ProtocolConfig(PROTOCOL, Endpoints.PORT);
        protocol.setThreads(Endpoints.THREADS);
        if (PROTOCOL.equals("tri")) {
            protocol.setQueues(
                    1000); // It resets the stream of each call that it rejects, and many resets end the connection.
        }
        var service = new ServiceConfig<RemoteEndpoints>();
        service.setInterface(RemoteEndpoints.class);
        service.setRef(serving(new Endpoints()));
        DubboBootstrap.getInstance()
                .application(application)
                .registry(new RegistryConfig(RegistryConfig.NO_AVAILABLE))
                .protocol(protocol)
                .service(service)
                .start();
        DubboBootstrap.getInstance().await();
    }

    /** It opens no port for operators, and keeps its files in the temporary folder. */
    static ApplicationConfig application(String name) {
        System.setProperty("user.home", System.getProperty("java.io.tmpdir"));
        System.setProperty("DUBBO_IP_TO_BIND", LOOPBACK); // For its metadata service too.
        System.setProperty("dubbo.application.register-mode", "interface");
        System.setProperty("dubbo.application.logger", "jdk");
        var application = new ApplicationConfig(name);
        application.setQosEnable(false);
        return application;
    }

    private static RemoteEndpoints serving(Endpoints endpoints) {
        return new RemoteEndpoints() {
            @Override
            public String onHealth(String path) throws IOException {
                return onOther(path);
            }

            @Override
            public String onWait(String path) throws IOException {
                return onOther(path);
            }

            @Override
            public String onFail(String path) throws IOException {
                return onOther(path);
            }

            @Override
            public String onThrow(String path) throws IOException {
                return onOther(path);
            }

            @Override
            public String onLock(String path) throws IOException {
                return onOther(path);
            }

            @Override
            public String onOther(String path) throws IOException {
                SampleResponse answer = endpoints.serve(path);
                if (answer.status() != SampleResponse.OK) {
                    throw new IOException("status " + answer.status());
                }
                return answer.body();
            }
        };
    }
}
