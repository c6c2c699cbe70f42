package org.ducklakejdbc.tck;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import org.junit.jupiter.api.Test;

/** Dependencies point one way: tck, driver, sql-rewrite, metadata. */
class ArchitectureTest {
  private static final String ROOT = "org.ducklakejdbc";
  private static final String METADATA = ROOT + ".metadata..";
  private static final String SQL_REWRITE = ROOT + ".sql..";
  private static final String TCK = ROOT + ".tck..";
  private static final JavaClasses CLASSES = new ClassFileImporter().importPackages(ROOT);

  @Test
  void metadataUsesNoOtherModule() {
    forbid(resideInAPackage(METADATA), oursOutside(METADATA));
  }

  @Test
  void sqlRewriteUsesOnlyMetadata() {
    forbid(resideInAPackage(SQL_REWRITE), oursOutside(SQL_REWRITE, METADATA));
  }

  @Test
  void sqlRewriteKnowsNothingOfConnectionsOrFiles() {
    forbid(
        resideInAPackage(SQL_REWRITE),
        resideInAnyPackage(
                "java.sql..",
                "javax.sql..",
                "java.nio.file..",
                "java.nio.channels..",
                "org.duckdb..",
                ROOT + ".metadata.catalog..")
            .or(
                DescribedPredicate.describe(
                    "are java.io's files",
                    type -> type.getName().matches("java\\.io\\.(RandomAccess)?File.*"))));
  }

  @Test
  void nothingUsesTheTestKit() {
    forbid(oursOutside(TCK), resideInAPackage(TCK));
  }

  @Test
  void theTestKitUsesOnlyTheRootPackageOfTheDriver() {
    forbid(resideInAPackage(TCK), oursOutside(TCK, ROOT));
  }

  @Test
  void packagesFormNoCycle() {
    slices().assignedFrom(new EachPackage()).should().beFreeOfCycles().check(CLASSES);
  }

  private static void forbid(
      DescribedPredicate<JavaClass> users, DescribedPredicate<JavaClass> used) {
    noClasses().that(users).should().dependOnClassesThat(used).check(CLASSES);
  }

  private static DescribedPredicate<JavaClass> oursOutside(String... packages) {
    return resideInAPackage(ROOT + "..").and(not(resideInAnyPackage(packages)));
  }

  /** Unlike a package pattern, this takes in the root package. */
  private static final class EachPackage implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      return type.getPackageName().startsWith(ROOT)
          ? SliceIdentifier.of(type.getPackageName())
          : SliceIdentifier.ignore();
    }

    @Override
    public String getDescription() {
      return "packages";
    }
  }
}
