package io.safca.console.fleet.commit;

import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Script;
import io.safca.protocol.script.Statement;
import java.util.List;

/**
 * What an operator asks of every node.
 *
 * @param pinSeconds how long the script's pins last; 0 for no expiry
 */
public record Proposal(String script, long pinSeconds, String who, String why) {
    /** Of a script that the nodes have accepted. Only such a script does something else the second time. */
    public boolean multipliesASize() {
        return Script.statements(script).stream()
                .anyMatch(each -> each.sets(Edit.OfSize.KEY)
                        && Edit.parse(each.key(), each.value()) instanceof Edit.OfSize edit
                        && edit.size().multiple());
    }

    public boolean isOnePin() {
        List<Statement> statements = Script.statements(script);
        return statements.size() == 1 && statements.get(0).sets(Edit.OfPin.KEY);
    }
}
