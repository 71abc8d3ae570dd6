/** The figures of docs/servers.md, each without and with the agent. */
@NullMarked
package io.safca.servers.benchmark;

import org.jspecify.annotations.NullMarked;
