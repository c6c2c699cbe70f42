package org.ducklakejdbc.store;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern of paths as DuckDB reads one: {@code *}, {@code ?}, {@code [a-z]} and {@code **}. */
public final class Glob {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");
  private static final Pattern PIECE =
      Pattern.compile("(?s)(?<=/)\\*\\*(?:/|$)|\\[!?.[^]]*]|\\*+|.");

  private Glob() {}

  /** The files that a path or pattern names, sorted by path. A web address is never a pattern. */
  public static List<Store.Entry> find(Store store, String pattern) {
    Matcher wildcard = WILDCARD.matcher(pattern);
    if (!wildcard.find() || Scheme.of(pattern).equals(Optional.of(Scheme.HTTP))) {
      return store.describe(pattern).stream().toList();
    }
    Predicate<String> matches = compile(pattern).asMatchPredicate();
    return store.list(pattern.substring(0, wildcard.start())).stream()
        .filter(file -> file.path().equals(pattern) || matches.test(file.path()))
        .toList();
  }

  static Pattern compile(String pattern) {
    return Pattern.compile(
        PIECE
            .matcher(pattern)
            .results()
            .map(piece -> translate(piece.group(), piece.end() == pattern.length()))
            .collect(joining()),
        Pattern.DOTALL);
  }

  private static String translate(String piece, boolean last) {
    if (piece.equals("**/")) {
      return "(?:.*/)?";
    } else if (piece.startsWith("*")) {
      return piece.equals("**") && last ? ".*" : "[^/]*";
    } else if (piece.equals("?")) {
      return "[^/]";
    }
    return piece.startsWith("[") && piece.length() > 1
        ? letters(piece)
        : literal(piece.codePointAt(0));
  }

  private static String letters(String brackets) {
    boolean negated = brackets.startsWith("[!") && brackets.length() > 3;
    int[] inside =
        brackets.substring(negated ? 2 : 1, brackets.length() - 1).codePoints().toArray();
    StringBuilder set = new StringBuilder();
    for (int i = 0; i < inside.length; i++) {
      int from = inside[i];
      if (i + 2 < inside.length && inside[i + 1] == '-') {
        i += 2;
      }
      if (from <= inside[i]) {
        set.append(literal(from)).append('-').append(literal(inside[i]));
      }
    }
    // The slash keeps the class from being empty, and never matches.
    return "(?!/)[" + (negated ? "^/" : "/") + set + "]";
  }

  private static String literal(int letter) {
    return "\\x{" + Integer.toHexString(letter) + "}";
  }
}
