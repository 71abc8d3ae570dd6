package io.safca.servers;

/** What a sample's caller gets, in any protocol. The body of a served request describes the thread that served it. */
public record Answer(Status status, String body) {
    public enum Status {
        SERVED,

        /** The application has thrown, or has answered with an error. */
        FAILED,

        /** The agent has refused a late request, in the way that the manual gives for this protocol. */
        REFUSED
    }
}
