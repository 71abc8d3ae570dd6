package io.safca.http;

import java.io.IOException;
import java.io.OutputStream;

/** The text of an answer, in UTF-8. It is made as it is written, so it is never in memory as a whole. */
public interface Body {
    void writeTo(OutputStream out) throws IOException;
}
