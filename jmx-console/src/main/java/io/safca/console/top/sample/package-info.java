/** What {@code top} samples of an agent or a fleet, and what it keeps of earlier samples. */
@NullMarked
package io.safca.console.top.sample;

import org.jspecify.annotations.NullMarked;
