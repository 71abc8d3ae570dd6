/** What the adapters of all executor families share. */
@NullMarked
package io.safca.instrument.adapter;

import org.jspecify.annotations.NullMarked;
