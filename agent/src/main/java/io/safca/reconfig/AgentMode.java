package io.safca.reconfig;

import io.safca.protocol.definition.Configuration;
import io.safca.protocol.settings.Mode;
import io.safca.reconfig.settings.Amendment.ModeSwitch;
import org.jspecify.annotations.Nullable;

/** The agent's mode: the configured one, unless the kill switch overrides it. Only the reconfigurer changes it, under its monitor. */
public final class AgentMode {
    private volatile @Nullable ModeSwitch modeSwitch;
    private volatile Mode inForce;

    AgentMode(Configuration configured) {
        inForce = configured.mode();
    }

    Mode inForce() {
        return inForce;
    }

    @Nullable
    public ModeSwitch modeSwitch() {
        return modeSwitch;
    }

    /** The mode that would be in force with that configuration. */
    public Mode under(Configuration configured) {
        ModeSwitch switched = modeSwitch;
        return switched == null ? configured.mode() : switched.over(configured);
    }

    void setSwitch(ModeSwitch next) {
        modeSwitch = next;
    }

    /** Puts that mode in force, and returns it. */
    Mode follow(Configuration configured) {
        Mode next = under(configured);
        inForce = next;
        return next;
    }

    /**
     * Ends a switch that a new configured mode has caught up with, and ties any other to that mode; or it would come back when
     * the file next names the old one. Returns whether there is something to save.
     */
    boolean rebase(Configuration configured) {
        ModeSwitch switched = modeSwitch;
        if (switched == null || configured.troubled() || switched.configured() == configured.mode()) {
            return false;
        }
        modeSwitch = inForce == configured.mode()
                ? null
                : new ModeSwitch(inForce, configured.mode(), false, switched.byFleet());
        return true;
    }
}
