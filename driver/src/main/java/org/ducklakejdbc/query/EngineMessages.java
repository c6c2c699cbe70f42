package org.ducklakejdbc.query;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.engine.EngineErrors;
import org.ducklakejdbc.listing.SystemFunctions;
import org.ducklakejdbc.metadata.LakeException;

/** Keeps our SQL and our names out of the engine's error messages. */
final class EngineMessages {
  private static final String MACRO_PREFIX = SystemFunctions.INTERNAL_PREFIX + "macro[";
  private static final Pattern MACRO = Pattern.compile(Pattern.quote(MACRO_PREFIX) + "[^]]*]");
  private static final Pattern MISSING_TABLE =

      // The second is for a table that the common table around it is named after.
      Pattern.compile(
          "(?:Table with name|Circular reference to CTE) \"?(.+?)\"?(?: does not exist|, use WITH RECURSIVE)");

  private EngineMessages() {}

  /** The engine's name for one form of a lake's macro. */
  static String macroName(String name, String form) {
    return MACRO_PREFIX + form + "]" + name;
  }

  /** The error without the excerpt of the SQL that the engine ran. */
  static LakeException withoutInternals(LakeException failure) {
    String message = failure.getMessage();
    String own = MACRO.matcher(EngineErrors.withoutExcerpt(failure).getMessage()).replaceAll("");
    return own.equals(message) ? failure : failure.kind().error(own);
  }

  /** The table that the engine did not find, as its message spells it. */
  static Optional<String> missingTable(LakeException failure) {
    Matcher name = MISSING_TABLE.matcher(failure.getMessage());
    return (failure.kind() == LakeException.Kind.NO_SUCH_TABLE
                || failure.kind() == LakeException.Kind.INVALID_STATEMENT)
            && name.find()
        ? Optional.of(name.group(1))
        : Optional.empty();
  }
}
