package io.safca.model;

/**
 * What a pool's attributes say of its incidents.
 *
 * @param count with an open one
 * @param cause that of the open one; empty, like its kind, if none is
 */
public record IncidentStatus(long count, String cause, String causeKind) {
    public static final IncidentStatus NONE = new IncidentStatus(0, "", "");

    public boolean isOpen() {
        return !causeKind.isEmpty();
    }
}
