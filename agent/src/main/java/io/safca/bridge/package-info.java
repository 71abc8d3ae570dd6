/** What woven code calls. A copy is defined inside java.base, so it uses nothing but java.base. */
@NullMarked
package io.safca.bridge;

import org.jspecify.annotations.NullMarked;
