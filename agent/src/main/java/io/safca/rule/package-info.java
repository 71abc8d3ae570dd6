/** Analyse and plan, as operators ask for it: runs event-condition-action rules. It has no threads and no clock. */
@NullMarked
package io.safca.rule;

import org.jspecify.annotations.NullMarked;
