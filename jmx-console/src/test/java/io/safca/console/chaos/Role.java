package io.safca.console.chaos;

import java.util.List;
import java.util.stream.Stream;

/** What a host runs. There are three of each, with the guide's names. */
enum Role {
    PEER("peer-"),
    MEMBER("etcd-"),
    NODE("web-");

    private final String prefix;

    Role(String prefix) {
        this.prefix = prefix;
    }

    List<String> hosts() {
        return List.of(prefix + 1, prefix + 2, prefix + 3);
    }

    static List<String> allHosts() {
        return Stream.of(values()).flatMap(role -> role.hosts().stream()).toList();
    }
}
