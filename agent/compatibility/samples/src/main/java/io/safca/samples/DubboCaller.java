package io.safca.samples;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import org.apache.dubbo.config.ReferenceConfig;
import org.apache.dubbo.config.bootstrap.DubboBootstrap;
import org.apache.dubbo.rpc.RpcException;

/** Calls {@link DubboSample}. */
public final class DubboCaller extends RemoteCaller {
    private static final int TIMEOUT_MILLIS = 120_000;
    private static final int PAUSE_MILLIS = 100;

    private final ReferenceConfig<RemoteEndpoints> reference = new ReferenceConfig<>();

    private DubboCaller() {
        DubboBootstrap.getInstance()
                .application(DubboSample.application("consumer"))
                .start();
        reference.setInterface(RemoteEndpoints.class);
        reference.setUrl(DubboSample.PROTOCOL + "://" + DubboSample.LOOPBACK + ":" + Endpoints.PORT);
        reference.setRetries(0);
        reference.setTimeout(TIMEOUT_MILLIS);
    }

    public static void main(String[] args) throws IOException {
        new DubboCaller().run();
    }

    /** A call that a full pool has rejected has not run. */
    @Override
    String call(String method, String path) throws Exception {
        while (true) {
            try {
                return callOnce(method, path);
            } catch (RpcException e) {
                if (!e.toString().contains("pool is exhausted")) {
                    throw e;
                }
                Thread.sleep(PAUSE_MILLIS);
            }
        }
    }

    private String callOnce(String method, String path) throws Exception {
        try {
            return (String)
                    RemoteEndpoints.class.getMethod(method, String.class).invoke(reference.get(), path);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    /** Only Triple shows a consumer the status, and a full pool's has another text. */
    @Override
    boolean isRefusal(Throwable failure) {
        return failure instanceof RpcException
                && failure.toString().contains("could not have answered in time")
                && (DubboSample.PROTOCOL.equals("dubbo") || failure.toString().contains("UNAVAILABLE"));
    }
}
