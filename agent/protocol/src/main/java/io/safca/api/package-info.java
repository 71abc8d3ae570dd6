/** What a policy of the user's own is written against. It is built into {@code safca-policy-api.jar}. */
@NullMarked
package io.safca.api;

import org.jspecify.annotations.NullMarked;
