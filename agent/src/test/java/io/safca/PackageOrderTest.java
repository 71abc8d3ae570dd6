package io.safca;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Data goes one way round the loop, and the packages show it. */
class PackageOrderTest {
    private static final JavaClasses AGENT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("testkit"))
            .importPackages("io.safca");

    /** Each package with those below it, and those that it may use. It uses only ones above it here, so there is no cycle. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            entry("bootstrap", List.of()),
            entry("bridge", List.of()),
            entry("api", List.of()),
            entry("protocol", List.of("api")),
            entry("model", List.of("protocol")),
            entry("file", List.of()),
            entry("thread", List.of("protocol", "model")),
            entry("blind", List.of("protocol", "thread")),
            entry("timing", List.of("protocol", "model")),
            entry("call", List.of()),
            entry("history", List.of("protocol", "model")),
            entry("limit", List.of("protocol")),
            entry("endpoint", List.of("call", "protocol", "model", "timing", "limit")),
            entry("pool", List.of("call", "timing", "endpoint", "thread", "protocol", "model")),
            entry("jdbc", List.of("protocol", "model", "thread", "endpoint", "pool")),
            entry(
                    "instrument",
                    List.of("blind", "call", "protocol", "model", "bridge", "thread", "endpoint", "pool", "jdbc")),
            entry("probe", List.of("history", "call", "timing", "protocol", "model", "thread", "endpoint", "pool")),
            entry("policy", List.of("protocol", "model", "limit")),
            entry("rule", List.of("protocol", "model")),
            entry("reconfig", List.of("protocol", "model", "thread", "endpoint", "pool")),
            entry("journal", List.of("protocol", "model", "file", "reconfig")),
            entry("action", List.of("protocol", "model", "file", "thread", "endpoint", "pool", "rule", "reconfig")),
            entry("plugin", List.of("protocol", "model", "api", "thread", "endpoint", "pool", "policy")),
            entry("incident", List.of("protocol", "model", "file", "thread", "endpoint", "pool", "probe", "reconfig")),
            entry(
                    "jmx",
                    List.of(
                            "blind",
                            "history",
                            "incident",
                            "protocol",
                            "model",
                            "thread",
                            "endpoint",
                            "pool",
                            "probe",
                            "rule",
                            "reconfig")),
            entry("http", List.of("protocol")),
            entry(
                    "export",
                    List.of(
                            "protocol",
                            "model",
                            "thread",
                            "endpoint",
                            "pool",
                            "probe",
                            "rule",
                            "reconfig",
                            "jmx",
                            "http")),
            entry("feed", List.of("protocol", "model", "thread", "endpoint", "pool", "probe", "rule", "reconfig")),
            entry(
                    "loop",
                    List.of(
                            "blind",
                            "incident",
                            "protocol",
                            "model",
                            "thread",
                            "endpoint",
                            "pool",
                            "probe",
                            "policy",
                            "reconfig",
                            "plugin",
                            "export",
                            "jmx",
                            "feed")),
            entry(
                    "startup",
                    List.of(
                            "blind",
                            "incident",
                            "protocol",
                            "model",
                            "thread",
                            "endpoint",
                            "pool",
                            "instrument",
                            "probe",
                            "policy",
                            "rule",
                            "reconfig",
                            "journal",
                            "action",
                            "plugin",
                            "export",
                            "jmx",
                            "http",
                            "feed",
                            "loop")));

    @Test
    void everyPackageHasAPlace() {
        classes()
                .should()
                .resideInAnyPackage(packages(MAY_USE.keySet().stream()))
                .check(AGENT);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        MAY_USE.forEach((name, earlier) -> noClasses()
                .that()
                .resideInAPackage("io.safca." + name + "..")
                .should()
                .dependOnClassesThat(resideInAPackage("io.safca..")
                        .and(not(resideInAnyPackage(packages(Stream.concat(Stream.of(name), earlier.stream()))))))
                .check(AGENT));
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("io.safca.(**)").should().beFreeOfCycles().check(AGENT);
    }

    /** They are loaded where no library is: on the application's class path, and inside {@code java.base}. */
    @Test
    void theEntryPointAndTheBridgeUseOnlyTheJdk() {
        classes()
                .that()
                .resideInAnyPackage("io.safca.bootstrap", "io.safca.bridge")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "io.safca..", "org.jspecify..")
                .check(AGENT);
    }

    /** The agent's class loader has no server, and Byte Buddy is to load only when a class takes a hook. */
    @Test
    void onlyAdviceNamesAServerAndOnlyItsWriterRunsByteBuddy() {
        noClasses()
                .that()
                .haveNameNotMatching("io.safca.instrument.server..*Advice")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.coyote..",
                        "org.apache.catalina..",
                        "org.eclipse..",
                        "io.undertow..",
                        "io.grpc..",
                        "org.apache.dubbo..",
                        "io.vertx..",
                        "org.jboss.resteasy..")
                .check(AGENT);
        noClasses()
                .that()
                .haveNameNotMatching(".*Advice(Writer)?")
                .should()
                .dependOnClassesThat(resideInAPackage("net.bytebuddy..").and(not(resideInAPackage("..jar.asm.."))))
                .check(AGENT);
    }

    @Test
    void policiesAndRulesHaveNoThreadsAndNoClock() {
        noClasses()
                .that()
                .resideInAnyPackage("io.safca.policy..", "io.safca.rule")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, System.class)
                .orShould()
                .callMethod("io.safca.protocol.Nanos", "now")
                .check(AGENT);
    }

    @Test
    void onlyReconfigGivesAPoolItsPlan() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.safca.reconfig", "io.safca.pool")
                .should()
                .callMethod("io.safca.pool.Pool", "follow", "io.safca.model.Plan", "int", "int")
                .check(AGENT);
    }

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "io.safca." + name + "..").toArray(String[]::new);
    }
}
