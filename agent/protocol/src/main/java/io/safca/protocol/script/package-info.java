/** The reconfiguration script: its grammar, its globs, and the edits that it stands for. */
@NullMarked
package io.safca.protocol.script;

import org.jspecify.annotations.NullMarked;
