package io.github.unrman.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which module may use which. */
class ArchitectureTest {
    private static final String BASE = "io.github.unrman";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            // The wallet's jar has a part of Bouncy Castle under its own package.
            .withImportOption(location -> !location.contains("/bouncycastle/"))
            .importPackages(BASE);

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInAnyPackage(BASE + "..")
                .layer("model")
                .definedBy(BASE + ".model..")
                .layer("block-parser")
                .definedBy(BASE + ".block..")
                .layer("rman-reader")
                .definedBy(BASE + ".rman..")
                .layer("datafile-decoder")
                .definedBy(BASE + ".decoder..")
                .layer("redo-replay")
                .definedBy(BASE + ".redo..")
                .layer("parquet-mapper")
                .definedBy(BASE + ".parquet..")
                .layer("live-connector")
                .definedBy(BASE + ".live..")
                .layer("wallet")
                .definedBy(BASE + ".wallet..")
                .layer("library API")
                .definedBy(BASE)
                .layer("library internals")
                .definedBy(BASE + ".internal..")
                .layer("s3-store")
                .definedBy(BASE + ".s3..")
                .layer("iceberg")
                .definedBy(BASE + ".iceberg..")
                .layer("cli")
                .definedBy(BASE + ".cli..")
                .layer("testdata")
                .definedBy(BASE + ".testdata..")
                .whereLayer("model")
                .mayNotAccessAnyLayer()
                .whereLayer("block-parser")
                .mayOnlyAccessLayers("model")
                .whereLayer("rman-reader")
                .mayOnlyAccessLayers("model", "block-parser")
                .whereLayer("datafile-decoder")
                .mayOnlyAccessLayers("model", "block-parser")
                .whereLayer("redo-replay")
                .mayOnlyAccessLayers("model", "block-parser", "datafile-decoder")
                .whereLayer("parquet-mapper")
                .mayOnlyAccessLayers("model")
                .whereLayer("wallet")
                .mayOnlyAccessLayers("model")
                .whereLayer("live-connector")
                .mayOnlyAccessLayers("model", "datafile-decoder")
                .whereLayer("iceberg")
                .mayOnlyAccessLayers("model", "library internals")
                .whereLayer("iceberg")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("cli")
                .mayOnlyAccessLayers("model", "library API")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("s3-store")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("testdata")
                .mayNotAccessAnyLayer()
                .whereLayer("testdata")
                .mayNotBeAccessedByAnyLayer()
                .ensureAllClassesAreContainedInArchitecture()
                .check(CLASSES);
    }

    @Test
    void theModelNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage(BASE + ".model..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(BASE + ".model..", "java..", "org.jspecify..", "")
                .check(CLASSES);
    }

    /** The library finds that module as a service, so nothing but a sync loads it. */
    @Test
    void onlyItsOwnModuleUsesIceberg() {
        noClasses()
                .that()
                .resideOutsideOfPackage(BASE + ".iceberg..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.iceberg..")
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("io.github.(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES.that(not(resideInAPackage(BASE + ".testdata.."))));
    }

    /** It goes by the source files, since some modules are not on this one's class path. */
    @Test
    void noClassNameRepeats() throws IOException {
        List<Path> modules;
        try (Stream<Path> folders = Files.list(Path.of(System.getProperty("unrman.root")))) {
            modules = folders.filter(folder -> !folder.endsWith("testdata"))
                    .map(folder -> folder.resolve("src/main/java"))
                    .filter(Files::isDirectory)
                    .toList();
        }
        List<String> names = new ArrayList<>();
        for (Path module : modules) {
            try (Stream<Path> files = Files.walk(module)) {
                files.map(file -> file.getFileName().toString())
                        .filter(name -> name.endsWith(".java") && !name.endsWith("-info.java"))
                        .forEach(names::add);
            }
        }
        assertThat(names).contains("OracleBackup.java").doesNotHaveDuplicates();
    }

    /** The API may take and give paths, but only these open them. */
    @Test
    void filesAreOpenedInFewPlaces() {
        noClasses()
                .that()
                .resideOutsideOfPackages(BASE + ".internal.files", BASE + ".cli..", BASE + ".testdata..")
                .and()
                .haveNameNotMatching(".*[.](FolderIndexStore|ScratchFile|Drivers)")
                .and()
                .resideOutsideOfPackage(BASE)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.nio.file..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage(BASE)
                .should()
                .dependOnClassesThat(resideInAPackage("java.nio.file..").and(not(equivalentTo(Path.class))))
                .check(CLASSES);
    }
}
