package org.ducklakejdbc.config;

import static org.ducklakejdbc.metadata.LakeException.Kind.CANNOT_CONNECT;

import java.util.regex.Pattern;

/** Keeps passwords out of the parts of a URL that messages go on to show. */
final class Secrets {
  private static final Pattern NAME = Pattern.compile("(?i)pass|pwd|secret|token");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?i)(password|passwd|pwd|secret_access_key|session_token)\\s*=");
  private static final Pattern LOGIN = Pattern.compile("(^|:)//[^/]*:[^/]*@");

  private Secrets() {}

  static boolean isSecret(String optionName) {
    return NAME.matcher(optionName).find();
  }

  /** Fails if a wrong separator has left a password in the text. */
  static void refuseIn(String text, String what) {
    if (ASSIGNMENT.matcher(text).find() || LOGIN.matcher(text).find()) {
      throw CANNOT_CONNECT.error(
          "A password has ended up in "
              + what
              + ". Options follow \"?\" and are separated by \"&\", as in"
              + " jdbc:ducklake:postgresql://host/database?user=name&password=...");
    }
  }
}
