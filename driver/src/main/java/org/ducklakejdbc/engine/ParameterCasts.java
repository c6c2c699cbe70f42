package org.ducklakejdbc.engine;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.result.SqlType;

/** Spells out the types of parameters in a statement. */
final class ParameterCasts {
  private static final Pattern PARAMETER_OR_QUOTED =
      Pattern.compile(
          "\\$(\\d{1,9})|\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|--[^\n]*+|/\\*.*?\\*/"
              + "|(\\$\\w*\\$).*?\\2|\\w[\\w$]*+",
          Pattern.DOTALL);

  private ParameterCasts() {}

  static String add(String sql, Map<Integer, SqlType> typesByNumber) {
    return PARAMETER_OR_QUOTED
        .matcher(sql)
        .replaceAll(
            found -> {
              SqlType type =
                  found.group(1) == null
                      ? null
                      : typesByNumber.get(Integer.valueOf(found.group(1)));
              return Matcher.quoteReplacement(
                  type == null ? found.group() : "CAST(" + found.group() + " AS " + type + ")");
            });
  }
}
