package org.ducklakejdbc.maintenance;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** Runs steps that do not depend on each other. */
final class Steps {
  private static final Set<Kind> GENERAL =
      EnumSet.of(
          Kind.CANCELLED,
          Kind.TIMED_OUT,
          Kind.CLOSED,
          Kind.CONNECTION_LOST,
          Kind.CANNOT_CONNECT,
          Kind.COMMIT_UNKNOWN,
          Kind.LOCKED);

  private Steps() {}

  static boolean stopsAll(LakeException failure) {
    return GENERAL.contains(failure.kind());
  }

  /** Goes on after a failure, and throws the first at the end. */
  static void runAll(List<Runnable> steps) {
    LakeException first = null;
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (LakeException failure) {
        if (stopsAll(failure)) {
          throw failure;
        }
        first = first == null ? failure : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
