package io.safca.protocol.mbean;

/** {@code safca:type=Rule,name=NAME}. */
@Description("An event-condition-action rule.")
public interface RuleMXBean {
    @Description("Its keys and values.")
    String getDefinition();

    @Description("False once it has failed.")
    boolean isEnabled();

    @Description("Why it is disabled; empty if it is not.")
    String getFailure();

    @Description("How often its condition has held, and its actions have run.")
    long getFirings();

    @Description("How often its script has been refused.")
    long getRefusals();

    @Description("Posts that were given up, and thread dumps that could not be saved. They do not disable it.")
    long getFailedActions();

    @Description("Events and actions that were lost because too many were waiting.")
    long getDropped();

    @Description("Lets a rule that has failed run again.")
    void enable();
}
