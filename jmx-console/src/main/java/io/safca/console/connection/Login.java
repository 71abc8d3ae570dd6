package io.safca.console.connection;

import org.jspecify.annotations.Nullable;

/** Who connects. The password is null if the operator gave none. */
public record Login(String user, @Nullable String password) {
    /** For a local connector, which asks for none. */
    static final Login NONE = new Login("", null);

    Failure refusedBy(Target target) {
        return new Failure(
                password == null
                        ? target + " needs a password: give --password-file FILE or set SAFCA_PASSWORD"
                        : target + " refused the password of user " + user
                                + ": check --password-file or SAFCA_PASSWORD (a generated password changes at each start)");
    }

    @Override
    public String toString() {
        return user;
    }
}
