package org.ducklakejdbc.tck.suite;

/** How one file fared. The reason is "" if it passed. */
record Verdict(String file, Outcome outcome, String reason) {
  enum Outcome {
    PASSED,
    FAILED,
    LEFT_OUT
  }
}
