package io.safca.samples;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Calls {@link GrpcSample}. A path below {@code /stream} goes as the one message of a client's stream. */
public final class GrpcCaller extends RemoteCaller {
    private static final String STREAM = "/stream";

    private final Channel channel = NettyChannelBuilder.forAddress(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), Endpoints.PORT))
            .usePlaintext()
            .disableRetry()
            .build();

    private GrpcCaller() {}

    public static void main(String[] args) throws IOException {
        new GrpcCaller().run();
    }

    @Override
    String call(String method, String path) {
        boolean streams = path.startsWith(STREAM);
        return ClientCalls.blockingUnaryCall(
                channel,
                GrpcSample.method(streams ? GrpcSample.STREAM : method),
                CallOptions.DEFAULT,
                streams ? path.substring(STREAM.length()) : path);
    }

    @Override
    boolean isRefusal(Throwable failure) {
        Status status = Status.fromThrowable(failure);
        return status.getCode() == Status.Code.UNAVAILABLE && status.getCause() == null;
    }
}
