package io.safca.console.fleet.revision;

import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Script;
import io.safca.protocol.script.Statement;
import java.util.List;

/** Reads a script as far as a peer can, which keeps a mistyped one out of the table even while no node is there to check it. */
final class ScriptSyntax {
    private ScriptSyntax() {}

    /** Only nodes know their users' policies, so each is read as {@code auto}. Throws an {@link IllegalArgumentException}. */
    static List<Change> parse(String script) {
        return Script.statements(script).stream()
                .map(each -> each.sets("policy") && !each.value().equalsIgnoreCase(Edit.DEFAULT)
                        ? new Statement(each.target(), each.key(), "auto")
                        : each)
                .flatMap(each -> Script.parse(each.toString()).stream())
                .toList();
    }
}
