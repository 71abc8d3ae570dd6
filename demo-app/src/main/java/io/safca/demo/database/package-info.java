/** A stand-in for a database that several servers share, and its client. */
@NullMarked
package io.safca.demo.database;

import org.jspecify.annotations.NullMarked;
