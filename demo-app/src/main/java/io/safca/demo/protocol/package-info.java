/** What the server and the load generator say to each other. */
@NullMarked
package io.safca.demo.protocol;

import org.jspecify.annotations.NullMarked;
