/** The edge that carries out what rules ask for. */
@NullMarked
package io.safca.action;

import org.jspecify.annotations.NullMarked;
