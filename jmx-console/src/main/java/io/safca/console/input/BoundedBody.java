package io.safca.console.input;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** An HTTP answer's body as text. It fails as soon as the body passes its limit, as the JDK can only from release 25 on. */
public final class BoundedBody implements HttpResponse.BodySubscriber<String> {
    private static final int MAX_MB = 64;

    private final HttpResponse.BodySubscriber<String> text;
    private Flow.@Nullable Subscription subscription;
    private long room = (long) MAX_MB << 20;

    public BoundedBody(HttpResponse.ResponseInfo response) {
        this.text = HttpResponse.BodyHandlers.ofString().apply(response);
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        text.onSubscribe(subscription);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        room -= buffers.stream().mapToLong(ByteBuffer::remaining).sum();
        if (room >= 0) {
            text.onNext(buffers);
        } else if (subscription != null) {
            text.onError(new IOException("it is larger than the limit of " + MAX_MB + " MB"));
            subscription.cancel();
        }
    }

    @Override
    public void onError(Throwable failure) {
        text.onError(failure);
    }

    @Override
    public void onComplete() {
        text.onComplete();
    }

    @Override
    public CompletionStage<String> getBody() {
        return text.getBody();
    }
}
