package io.safca.protocol.definition;

import io.safca.protocol.Choices;
import io.safca.protocol.Text;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Something with a name, from the file or from an operator. */
public sealed interface Definition permits Domain, ProbeDefinition, Constraint, Rule {
    Key key();

    /** The keys and values that it was made of. Two with the same source are the same. */
    Map<String, List<String>> source();

    default String name() {
        return key().name();
    }

    /** The source on one line, for people and logs. A webhook's path often is its password, and is left out. */
    default String describe() {
        StringJoiner text = new StringJoiner("; ");
        source().forEach((key, values) -> text.add(key + ": "
                + (key.equals("webhook")
                        ? Rule.Action.Webhook.shown(URI.create(values.get(0)))
                        : String.join(", ", values))));
        return Text.plain(text.toString().replaceAll("\\s+", " "));
    }

    /** The kinds, and how many of each there may be. */
    enum Type {
        DOMAIN(200),
        PROBE(500),
        CONSTRAINT(200),
        RULE(200);

        private final int most;

        Type(int most) {
            this.most = most;
        }

        public int most() {
            return most;
        }

        @Override
        public String toString() {
            return Choices.label(this);
        }
    }

    /** What tells one definition from another. */
    record Key(Type type, String name) {
        @Override
        public String toString() {
            return type + " " + name;
        }
    }
}
