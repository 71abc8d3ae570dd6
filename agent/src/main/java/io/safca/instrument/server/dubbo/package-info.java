/** Apache Dubbo, with its protocols {@code dubbo} and {@code tri}. */
@NullMarked
package io.safca.instrument.server.dubbo;

import org.jspecify.annotations.NullMarked;
