/** The values that go round the loop: settings, samples, plans, verdicts and events. */
@NullMarked
package io.safca.model;

import org.jspecify.annotations.NullMarked;
