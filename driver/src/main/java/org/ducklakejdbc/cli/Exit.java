package org.ducklakejdbc.cli;

/** How the process ends. The last two are what a shell reports for SIGINT and SIGPIPE. */
enum Exit {
  SUCCESS(0),
  FAILURE(1),
  USAGE(2),
  INTERRUPTED(130),
  CLOSED_PIPE(141);

  private final int code;

  Exit(int code) {
    this.code = code;
  }

  int code() {
    return code;
  }
}
