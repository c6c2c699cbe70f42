package org.ducklakejdbc.sql;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.sql.query.Expression;
import org.ducklakejdbc.sql.query.Mentions;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenCursor;
import org.ducklakejdbc.sql.token.TokenKind;
import org.ducklakejdbc.sql.token.Tokens;

/** A COPY between rows and a file, with the place of the file's path. */
public final class FileCopy {
  private final Query query;
  private final Tokens tokens;
  private final Range path;

  private FileCopy(Query query, Tokens tokens, Range path) {
    this.query = query;
    this.tokens = tokens;
    this.path = path;
  }

  /** Nothing for any other statement. */
  public static Optional<FileCopy> of(LakeStatement statement) {
    Query query =
        statement instanceof LakeStatement.Read read
            ? read.query()
            : statement instanceof LakeStatement.Modify modify ? modify.whole() : null;
    if (query == null || !new Mentions(query).word(0).equals("copy")) {
      return Optional.empty();
    }
    Tokens tokens = new Tokens(query.sql());
    int start = tokens.findKeyword(tokens.all(), Set.of("to", "from")) + 1;
    boolean isValue =
        tokens.is(start, "(")
            || Set.of(TokenKind.STRING, TokenKind.PARAMETER, TokenKind.QUOTED_NAME)
                .contains(tokens.kind(start));
    return isValue
        ? Optional.of(new FileCopy(query, tokens, new Range(start, tokens.after(start))))
        : Optional.empty();
  }

  public Query query() {
    return query;
  }

  public boolean exports() {
    return tokens.is(path.from() - 1, "to");
  }

  public Expression path() {
    return tokens.kind(path.from()) == TokenKind.QUOTED_NAME
        ? Expression.of(Quote.text(tokens.value(path.from())))
        : new Expression(tokens, path);
  }

  /** The value of one of the options in parentheses; true if it is named without one. */
  public Optional<Expression> option(String name) {
    TokenCursor rest = new TokenCursor(tokens, tokens.all().startingAt(path.to()));
    rest.accept("with");
    return (rest.at("(") ? tokens.split(rest.group()) : List.<Range>of())
        .stream()
            .filter(option -> Names.same(tokens.value(option.from()), name))
            .map(option -> DatabaseParser.value(tokens, option.startingAt(option.from() + 1)))
            .findFirst();
  }

  /** The same statement for another path. Its parameters keep their numbers. */
  public LakeStatement withPath(String other) {
    return StatementParser.parse(
            tokens.text(tokens.all().endingAt(path.from()))
                + " "
                + Quote.text(other)
                + " "
                + tokens.text(tokens.all().startingAt(path.to())))
        .statement();
  }
}
