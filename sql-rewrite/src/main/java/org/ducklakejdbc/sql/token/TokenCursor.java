package org.ducklakejdbc.sql.token;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import org.ducklakejdbc.metadata.LakeException;

/** Reads a range of tokens from left to right. */
public final class TokenCursor {
  private final Tokens tokens;
  private final int end;
  private int index;

  public TokenCursor(Tokens tokens, Range range) {
    this.tokens = tokens;
    this.index = range.from();
    this.end = range.to();
  }

  public Tokens tokens() {
    return tokens;
  }

  public int index() {
    return index;
  }

  public boolean atEnd() {
    return index >= end;
  }

  /** The next word in lower case, or the next symbol. */
  public String peek() {
    return atEnd() ? "" : tokens.key(index);
  }

  public boolean at(String... keys) {
    for (int i = 0; i < keys.length; i++) {
      if (index + i >= end || !tokens.is(index + i, keys[i])) {
        return false;
      }
    }
    return true;
  }

  /** Moves past these words or symbols if they all come next. */
  public boolean accept(String... keys) {
    boolean found = at(keys);
    if (found) {
      index += keys.length;
    }
    return found;
  }

  public void expect(String... keys) {
    for (String key : keys) {
      if (!accept(key)) {
        throw unexpected(": expected " + key.toUpperCase(Locale.ROOT));
      }
    }
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw unexpected("");
    }
  }

  /** Moves past one token, or one group, and returns its key. */
  public String skip() {
    String key = peek();
    index = Math.min(end, tokens.after(index));
    return key;
  }

  /** Whether a name comes next; DuckDB also takes a string for one. */
  public boolean atName() {
    return !atEnd()
        && (Keywords.isIdentifier(tokens, index) || tokens.kind(index) == TokenKind.STRING);
  }

  public String name() {
    if (!atName()) {
      throw unexpected(": expected a name");
    }
    return nonEmpty(tokens.value(index++));
  }

  /** A name in a place where even a reserved word is one. */
  public String label() {
    return !atEnd() && tokens.isName(index) ? nonEmpty(tokens.value(index++)) : name();
  }

  private String nonEmpty(String name) {
    if (name.isEmpty()) {
      throw tokens.unexpected(index - 1, ": a name cannot be empty");
    }
    return name;
  }

  public List<String> path() {
    List<String> parts = new ArrayList<>(List.of(name()));
    while (accept(".")) {
      parts.add(label());
    }
    return List.copyOf(parts);
  }

  /** Moves past a group in parentheses and returns what is inside. */
  public Range group() {
    if (!at("(")) {
      throw unexpected(": expected (");
    }
    Range inside = tokens.inside(index);
    index = inside.to() + 1;
    return inside;
  }

  /** The names in the parentheses that come next. */
  public List<String> nameList() {
    List<String> names = new ArrayList<>();
    for (Range part : tokens.split(group())) {
      TokenCursor name = new TokenCursor(tokens, part);
      names.add(name.name());
      name.expectEnd();
    }
    return List.copyOf(names);
  }

  /** Moves up to the first token outside groups that passes a test, and returns what it passed. */
  public Range until(IntPredicate test) {
    Range passed = new Range(index, tokens.find(new Range(index, end), test));
    index = passed.to();
    return passed;
  }

  public Range untilKeyword(Set<String> keywords) {
    return until(next -> keywords.contains(tokens.keyword(next)));
  }

  public Range rest() {
    return until(next -> false);
  }

  public LakeException unexpected(String detail) {
    return tokens.unexpected(index, detail);
  }
}
