package io.safca.protocol.mbean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.protocol.definition.Measure;
import java.util.List;
import java.util.stream.Stream;
import javax.management.MBeanAttributeInfo;
import org.junit.jupiter.api.Test;

/** The names that a client uses are those that an agent publishes. */
class MBeanNamesTest {
    @Test
    void eachListOfAttributesIsThatOfItsMBean() {
        assertAttributes(MBeanType.MANAGER, ManagerAttribute.values());
        assertAttributes(MBeanType.FLEET, FleetAttribute.values());
        assertAttributes(MBeanType.POOL, PoolAttribute.values(), Measure.values());
        assertAttributes(MBeanType.ENDPOINT, EndpointAttribute.values());
        assertAttributes(MBeanType.PROBE, ProbeAttribute.values(), Measure.values());
    }

    @Test
    void aCallHasTheNameAndTheArgumentsOfItsMethod() {
        assertThat(MBeanCall.ofPool(pool -> pool.switchTo("dtc", 60)))
                .isEqualTo(new MBeanCall("switchTo", List.of("dtc", 60L)));
        assertThat(MBeanCall.ofManager(ManagerMXBean::undo)).isEqualTo(new MBeanCall("undo", List.of()));
        assertThatIllegalArgumentException().isThrownBy(() -> MBeanCall.ofPool(pool -> {}));
    }

    private static void assertAttributes(MBeanType type, MBeanAttribute[]... lists) {
        assertThat(Stream.of(lists).flatMap(Stream::of).map(MBeanAttribute::jmxName))
                .containsExactlyInAnyOrderElementsOf(Stream.of(type.info().getAttributes())
                        .map(MBeanAttributeInfo::getName)
                        .toList());
    }
}
