/** The values that go round the loop: samples, plans, decisions and events. */
@NullMarked
package io.safca.model;

import org.jspecify.annotations.NullMarked;
