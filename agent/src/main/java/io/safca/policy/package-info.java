/** Analyse and plan: functions from samples to decisions, with no threads and no clock of their own. */
@NullMarked
package io.safca.policy;

import org.jspecify.annotations.NullMarked;
