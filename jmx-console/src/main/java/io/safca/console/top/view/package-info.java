/** The state of the live view, as samples and keys change it. */
@NullMarked
package io.safca.console.top.view;

import org.jspecify.annotations.NullMarked;
