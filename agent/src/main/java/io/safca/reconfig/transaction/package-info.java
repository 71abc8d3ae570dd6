/** Changes of settings, from operators, rules, the file and fleets: each is checked, stored, and only then put in force. */
@NullMarked
package io.safca.reconfig.transaction;

import org.jspecify.annotations.NullMarked;
