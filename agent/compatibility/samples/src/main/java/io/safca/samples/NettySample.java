package io.safca.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Netty, whose handler passes blocking work to a pool of the application's. Its one event loop accepts connections too. */
public final class NettySample extends SimpleChannelInboundHandler<HttpRequest> {
    private final Endpoints endpoints;
    private final Executor pool;

    private NettySample(Endpoints endpoints, Executor pool) {
        this.endpoints = endpoints;
        this.pool = pool;
    }

    public static void main(String[] args) {
        var endpoints = new Endpoints();
        var threads = new AtomicInteger();
        Executor pool = Executors.newFixedThreadPool(
                Endpoints.THREADS, task -> new Thread(task, "blocking-" + threads.incrementAndGet()));
        new ServerBootstrap()
                .group(new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory()))
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new HttpServerCodec(), new NettySample(endpoints, pool));
                    }
                })
                .bind(Endpoints.HOST, Endpoints.PORT)
                .syncUninterruptibly();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpRequest request) {
        String path = request.uri();
        pool.execute(() -> {
            SampleResponse answer = endpoints.serve(path);
            var response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    HttpResponseStatus.valueOf(answer.status()),
                    Unpooled.copiedBuffer(answer.body(), UTF_8));
            HttpUtil.setContentLength(response, response.content().readableBytes());
            var unused = context.writeAndFlush(response);
        });
    }
}
