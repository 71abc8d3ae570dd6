package io.safca;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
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
            .importPackages("io.safca");

    /** Each package with those below it, and those that it may use. It uses only ones above it here, so there is no cycle. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            entry("bootstrap", List.of()),
            entry("bridge", List.of()),
            entry("model", List.of()),
            entry("api", List.of()),
            entry("file", List.of("model")),
            entry("definition", List.of("model")),
            entry("pool", List.of("model")),
            entry("jdbc", List.of("model", "pool")),
            entry("instrument", List.of("model", "bridge", "pool", "jdbc")),
            entry("probe", List.of("model", "definition", "pool")),
            entry("policy", List.of("model")),
            entry("rule", List.of("model", "definition")),
            entry("reconfig", List.of("model", "definition", "pool")),
            entry("config", List.of("model", "file", "definition")),
            entry("journal", List.of("model", "file", "definition", "reconfig", "config")),
            entry("action", List.of("model", "file", "definition", "pool", "rule", "reconfig")),
            entry("plugin", List.of("model", "api", "pool", "policy")),
            entry("jmx", List.of("model", "definition", "pool", "probe", "rule", "reconfig", "config")),
            entry("export", List.of("model", "definition", "pool", "probe", "rule", "reconfig", "config", "jmx")),
            entry("http", List.of("model", "file")),
            entry("log", List.of("model")),
            entry("feed", List.of("model", "definition", "pool", "probe", "rule", "reconfig")),
            entry("loop", List.of("model", "pool", "probe", "policy", "reconfig", "plugin", "export", "jmx", "feed")),
            entry(
                    "startup",
                    List.of(
                            "model",
                            "definition",
                            "pool",
                            "instrument",
                            "probe",
                            "policy",
                            "rule",
                            "reconfig",
                            "config",
                            "journal",
                            "action",
                            "plugin",
                            "export",
                            "jmx",
                            "log",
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
                .resideOutsideOfPackage("io.safca.instrument.advice.server")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.coyote..", "org.apache.catalina..", "org.eclipse..", "io.undertow..")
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
                .resideInAnyPackage("io.safca.policy", "io.safca.rule")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, System.class)
                .orShould()
                .callMethod("io.safca.model.Nanos", "now")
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
