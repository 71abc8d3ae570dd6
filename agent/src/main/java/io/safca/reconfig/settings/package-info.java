/** Works out a pool's settings from the options, the file and the amendments to them, as values. */
@NullMarked
package io.safca.reconfig.settings;

import org.jspecify.annotations.NullMarked;
