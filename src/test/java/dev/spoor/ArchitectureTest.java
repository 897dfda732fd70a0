package dev.spoor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "dev.spoor", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    @ArchTest
    static final ArchRule IMPORTS_POINT_TOWARDS_THE_MODEL = layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .withOptionalLayers(true)
            .layer("change")
            .definedBy("dev.spoor.change..")
            .layer("jdbc")
            .definedBy("dev.spoor.jdbc..")
            .layer("postgres")
            .definedBy("dev.spoor.postgres..")
            .layer("source")
            .definedBy("dev.spoor.source..")
            .layer("sink")
            .definedBy("dev.spoor.sink..")
            .layer("filter")
            .definedBy("dev.spoor.filter..")
            .layer("admin")
            .definedBy("dev.spoor.admin..")
            .layer("camel")
            .definedBy("dev.spoor.camel..")
            .layer("cli")
            .definedBy("dev.spoor.cli..")
            .whereLayer("jdbc")
            .mayOnlyAccessLayers("change")
            .whereLayer("postgres")
            .mayOnlyAccessLayers("change", "jdbc")
            .whereLayer("source")
            .mayOnlyAccessLayers("change", "jdbc", "postgres")
            .whereLayer("sink")
            .mayOnlyAccessLayers("change", "jdbc", "postgres")
            .whereLayer("filter")
            .mayOnlyAccessLayers("change")
            .whereLayer("admin")
            .mayOnlyAccessLayers("change")
            .whereLayer("cli")
            .mayNotBeAccessedByAnyLayer();

    @ArchTest
    static final ArchRule THE_MODEL_DEPENDS_ON_NOTHING = classes()
            .that()
            .resideInAPackage("dev.spoor.change..")
            .should()
            .onlyDependOnClassesThat()
            .resideInAnyPackage("dev.spoor.change..", "java..", "org.jspecify..");

    @ArchTest
    static final ArchRule THE_ENGINE_NEEDS_NO_CAMEL = noClasses()
            .that()
            .resideOutsideOfPackages("dev.spoor.camel..", "dev.spoor.cli..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.apache.camel..");

    @ArchTest
    static final ArchRule ONLY_POSTGRES_PACKAGES_NEED_ITS_DRIVER = noClasses()
            .that()
            .resideOutsideOfPackages("dev.spoor..postgres..", "dev.spoor.cli..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.postgresql..");

    @ArchTest
    static final ArchRule NO_CYCLES =
            slices().matching("dev.spoor.(**)").should().beFreeOfCycles();
}
