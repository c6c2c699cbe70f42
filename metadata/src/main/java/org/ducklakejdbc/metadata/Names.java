package org.ducklakejdbc.metadata;

import java.util.Collection;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Name comparison as DuckDB does it: ASCII letters ignore case, all others do not. */
public final class Names {
  private static final int LONGEST_COMPARED = 200;

  private Names() {}

  public static String fold(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = fold(letters[i]);
    }
    return new String(letters);
  }

  private static char fold(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char) (letter + ('a' - 'A')) : letter;
  }

  public static boolean same(String left, String right) {
    if (left.length() != right.length()) {
      return false;
    }
    for (int i = 0; i < left.length(); i++) {
      if (fold(left.charAt(i)) != fold(right.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  /** A sentence, with a space before it, that offers the nearest candidate; or nothing. */
  public static String suggestion(String name, Collection<String> candidates) {
    return suggestion(name, candidates, candidate -> candidate, candidate -> candidate);
  }

  /** As above, for candidates that are compared by one spelling and shown in another. */
  public static <T> String suggestion(
      String name,
      Collection<T> candidates,
      Function<T, String> compared,
      Function<T, String> shown) {
    if (name.length() > LONGEST_COMPARED) {
      return "";
    }
    String folded = fold(name);
    return candidates.stream()
        .map(
            candidate ->
                Map.entry(
                    distance(folded, fold(compared.apply(candidate))), shown.apply(candidate)))
        .filter(scored -> scored.getKey() <= Math.max(2, name.length() / 2))
        .min(
            Map.Entry.<Integer, String>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
        .map(nearest -> " Did you mean \"" + nearest.getValue() + "\"?")
        .orElse("");
  }

  private static int distance(String left, String right) {
    int[] row = IntStream.rangeClosed(0, right.length()).toArray();
    for (int i = 1; i <= left.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= right.length(); j++) {
        int replaced = diagonal + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[right.length()];
  }
}
