/** The edge that reads text: options, the file, scripts and expressions. */
@NullMarked
package io.safca.config;

import org.jspecify.annotations.NullMarked;
