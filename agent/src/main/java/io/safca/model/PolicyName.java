package io.safca.model;

/** The policies that an operator can choose. */
public enum PolicyName {
    AUTO,
    SAFCA_Q,
    SAFCA_A,
    SAFCA_B,
    SAFCA_R,
    TCC,
    MANUAL;

    public static PolicyName parse(String text) {
        return Choices.parse("policy", text, PolicyName.class);
    }

    @Override
    public String toString() {
        return Choices.label(this);
    }
}
