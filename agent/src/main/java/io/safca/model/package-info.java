/** The values that go round the loop: samples, plans, verdicts and events. */
@NullMarked
package io.safca.model;

import org.jspecify.annotations.NullMarked;
