package org.ducklakejdbc.tck;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.ducklakejdbc.tck.harness.CatalogKind;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test once per kind of catalog. The test and its {@code @BeforeEach} methods may take a
 * fresh {@code Lake}, which is removed afterwards.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(LakeExtension.class)
public @interface OnEveryCatalog {
  /** The kinds that the test applies to; all if empty. */
  CatalogKind[] only() default {};
}
