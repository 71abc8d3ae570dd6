/** The advice for data sources and their connections. It is copied into their classes, and never loaded. */
@NullMarked
package io.safca.instrument.advice.jdbc;

import org.jspecify.annotations.NullMarked;
