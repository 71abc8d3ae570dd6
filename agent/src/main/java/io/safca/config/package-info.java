/** The edge that reads text: options and reconfiguration scripts. */
@NullMarked
package io.safca.config;

import org.jspecify.annotations.NullMarked;
