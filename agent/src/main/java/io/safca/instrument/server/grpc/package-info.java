/** gRPC-java. */
@NullMarked
package io.safca.instrument.server.grpc;

import org.jspecify.annotations.NullMarked;
