package io.safca.jmx;

import io.safca.model.Author;
import io.safca.probe.EndpointProbe;
import io.safca.protocol.mbean.EndpointMXBean;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import java.util.List;

/** One endpoint. One that is forgotten, and met again, gets a new MBean. */
record EndpointBean(EndpointProbe probe, AgentComponents agent) implements EndpointMXBean {
    @Override
    public String getPool() {
        return probe.report().pool();
    }

    @Override
    public String getRoute() {
        return probe.report().route();
    }

    @Override
    public String getState() {
        return probe.report().state();
    }

    @Override
    public double getRate() {
        return probe.report().rate();
    }

    @Override
    public long getRequests() {
        return probe.report().requests();
    }

    @Override
    public long getFailures() {
        return probe.report().failures();
    }

    @Override
    public long getLate() {
        return probe.report().late();
    }

    @Override
    public long getRefused() {
        return probe.report().refused();
    }

    @Override
    public int getRunning() {
        return probe.report().running();
    }

    @Override
    public int getHeld() {
        return probe.report().held();
    }

    @Override
    public int getLimit() {
        return probe.report().limit();
    }

    @Override
    public void setLimit(int requests) {
        Edit edit = Edit.parse("limit " + getRoute(), requests == 0 ? "auto" : Integer.toString(requests));
        var unused = agent.transactions()
                .apply(List.of(new Change(new Glob(getPool()), edit, Change.Aim.CHOSEN)), Author.OPERATOR);
    }

    @Override
    public boolean isLimitFixed() {
        return probe.report().limitFixed();
    }

    @Override
    public double getCalmRunMillis() {
        return probe.report().calmRunMillis();
    }

    @Override
    public double getResponseP50Millis() {
        return probe.report().responseP50Millis();
    }

    @Override
    public double getResponseP99Millis() {
        return probe.report().responseP99Millis();
    }
}
