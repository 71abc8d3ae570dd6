/** The HTTP edge: Jolokia for the {@code safca} domain, behind a password. Nothing here loads without {@code port} or {@code join}. */
@NullMarked
package io.safca.http;

import org.jspecify.annotations.NullMarked;
