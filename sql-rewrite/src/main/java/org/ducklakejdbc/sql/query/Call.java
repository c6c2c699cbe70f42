package org.ducklakejdbc.sql.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/** A function call. Its name may start with a value, as in {@code price.round(2)}. */
public record Call(List<String> name, Tokens tokens, Range range) {
  /** An argument, with its folded name if it is a named one. */
  public record Argument(@Nullable String name, Expression value) {
    public static List<Argument> parseAll(Tokens tokens, Range list) {
      List<Argument> arguments = new ArrayList<>();
      for (Range part : tokens.split(list)) {
        boolean named =
            tokens.isName(part.from())
                && Set.of("=>", ":=", "=").contains(tokens.key(part.from() + 1));
        arguments.add(
            new Argument(
                named ? Names.fold(tokens.value(part.from())) : null,
                new Expression(tokens, named ? part.startingAt(part.from() + 2) : part)));
      }
      return arguments;
    }
  }

  public String function() {
    return name.get(name.size() - 1);
  }

  public List<String> qualifier() {
    return name.subList(0, name.size() - 1);
  }

  Range nameRange() {
    return range.endingAt(range.from() + name.size() * 2 - 1);
  }

  public List<Argument> arguments() {
    int opening = nameRange().to();
    return opening == range.to() ? List.of() : Argument.parseAll(tokens, tokens.inside(opening));
  }
}
