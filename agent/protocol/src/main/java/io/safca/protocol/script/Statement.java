package io.safca.protocol.script;

import io.safca.protocol.Choices;
import io.safca.protocol.Spaces;
import io.safca.protocol.Text;

/** One {@code TARGET:key=value} as it is written. Only an agent knows which values it has, such as its user's policies. */
public record Statement(String target, String key, String value) {
    static final String FORM = "GLOB:key=value, such as orders:architecture=dtc";

    static Statement parse(String text) {
        int colon = text.indexOf(':');
        int equals = text.indexOf('=', colon + 1);
        if (colon < 1 || equals < 0) {
            throw new IllegalArgumentException(Text.quote(text) + " is not " + FORM);
        }
        return new Statement(
                Spaces.strip(text.substring(0, colon)),
                Spaces.strip(text.substring(colon + 1, equals)),
                Spaces.strip(text.substring(equals + 1)));
    }

    public boolean sets(String wanted) {
        return Choices.bare(key).equals(Choices.bare(wanted));
    }

    @Override
    public String toString() {
        return target + ":" + key + "=" + value;
    }
}
