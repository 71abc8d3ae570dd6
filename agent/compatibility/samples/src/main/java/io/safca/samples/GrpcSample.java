package io.safca.samples;

import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;

/**
 * gRPC on a fixed pool with the JDK's thread names. {@code -Dexecutor=default} leaves it its own, and {@code -Dexecutor=direct} runs the
 * calls on event loops that are a pool's workers. Besides the unary methods, {@code onStream} serves each path of a client's stream.
 */
public final class GrpcSample {
    static final String STREAM = "onStream";

    private static final String SERVICE = RemoteEndpoints.class.getName();

    private GrpcSample() {}

    @SuppressWarnings("deprecation") // Older versions have no other event loops.
    public static void main(String[] args) throws IOException, InterruptedException {
        var endpoints = new Endpoints();
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(SERVICE);
        for (Method method : RemoteEndpoints.class.getMethods()) {
            service.addMethod(
                    method(method.getName()),
                    ServerCalls.asyncUnaryCall((path, response) -> answer(endpoints.serve(path), response)));
        }
        service.addMethod(
                method(STREAM), ServerCalls.asyncClientStreamingCall(response -> new PathStream(endpoints, response)));
        NettyServerBuilder builder =
                NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), Endpoints.PORT));
        switch (System.getProperty("executor", "fixed")) {
            case "fixed" -> builder.executor(Executors.newFixedThreadPool(Endpoints.THREADS));
            case "direct" -> {
                var loops = new NioEventLoopGroup(2, Executors.newFixedThreadPool(2));
                builder.channelType(NioServerSocketChannel.class)
                        .bossEventLoopGroup(loops)
                        .workerEventLoopGroup(loops)
                        .directExecutor();
            }
            default -> {}
        }
        Server server = builder.addService(service.build())
                .intercept(new Cancellations())
                .build()
                .start();
        server.awaitTermination();
    }

    static MethodDescriptor<String, String> method(String name) {
        return MethodDescriptor.newBuilder(new Text(), new Text())
                .setType(name.equals(STREAM) ? MethodType.CLIENT_STREAMING : MethodType.UNARY)
                .setFullMethodName(SERVICE + "/" + name)
                .build();
    }

    private static void answer(SampleResponse answer, StreamObserver<String> response) {
        if (answer.status() == SampleResponse.OK) {
            response.onNext(answer.body());
            response.onCompleted();
        } else {
            response.onError(Status.INTERNAL.asException());
        }
    }

    private record PathStream(Endpoints endpoints, StreamObserver<String> response) implements StreamObserver<String> {
        @Override
        public void onNext(String path) {
            var unused = endpoints.serve(path);
        }

        @Override
        public void onError(Throwable cancelled) {}

        @Override
        public void onCompleted() {
            answer(SampleResponse.of(SampleResponse.OK), response);
        }
    }

    /** Stands for an interceptor that must free what it holds for a call. */
    private static final class Cancellations implements ServerInterceptor {
        @Override
        public <Q, A> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
            return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
                @Override
                public void onCancel() {
                    System.out.println("a call was cancelled");
                    super.onCancel();
                }
            };
        }
    }

    private static final class Text implements MethodDescriptor.Marshaller<String> {
        @Override
        public InputStream stream(String value) {
            return new ByteArrayInputStream(value.getBytes(StandardCharsets.UTF_8));
        }

        @Override
        public String parse(InputStream stream) {
            try {
                return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
