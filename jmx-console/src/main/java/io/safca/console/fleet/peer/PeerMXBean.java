package io.safca.console.fleet.peer;

import io.safca.protocol.mbean.Description;
import io.safca.protocol.mbean.MBeanType;
import java.util.List;

/** {@code safca:type=Peer}. Records go as JSON, which the {@code safca fleet} commands read and write. */
@Description("A peer of a fleet. Whatever is done here is done to the whole fleet.")
public interface PeerMXBean {
    String NAME = MBeanType.DOMAIN + ":type=Peer";

    @Description("The URLs of the fleet's peers, the leader's first.")
    List<String> getPeers();

    @Description("Whether this peer reaches the fleet's table. If not, it answers from its last copy.")
    boolean isCurrent();

    @Description("The nodes as the table lists them, as JSON.")
    String nodes();

    @Description("The peers, the nodes with how they stand, and the budgets, as JSON. It asks every node.")
    String status();

    @Description("The revisions of the fleet's settings, as JSON.")
    String history();

    @Description("Makes a revision, and says as JSON what became of it.")
    String revise(@Description("As JSON") String revision, @Description("Whether only to check it") boolean dryRun);

    @Description("Sets a budget of threads, which the leader shares out.")
    void budget(
            @Description("A domain, or a glob of pools") String target,
            @Description("The most threads; 0 ends the budget") long threads,
            @Description("Whether to look for a lower budget") boolean explore,
            @Description("How long it lasts; 0 for no end") long seconds,
            @Description("Your name") String who);

    @Description("Takes a node that is missing off the list, which frees its shares.")
    void forget(@Description("Its name") String node);
}
