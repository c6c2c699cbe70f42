package org.ducklakejdbc.sql.token;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.Function;

/** Remembers what SQL texts parse to, because applications send the same ones again and again. */
public final class TextCache<T> {
  private static final int LONGEST_TEXT = 100_000;
  private static final int TOTAL_LENGTH = 2_000_000;

  private final Function<String, T> parser;
  private final Cache<String, T> parsed =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(TOTAL_LENGTH)
          .<String, T>weigher((text, value) -> 100 + text.length())
          .build();

  public TextCache(Function<String, T> parser) {
    this.parser = parser;
  }

  public T get(String text) {
    T known = text.length() > LONGEST_TEXT ? null : parsed.getIfPresent(text);
    if (known != null) {
      return known;
    }
    T value = parser.apply(text);
    if (text.length() <= LONGEST_TEXT) {
      parsed.put(text, value);
    }
    return value;
  }
}
