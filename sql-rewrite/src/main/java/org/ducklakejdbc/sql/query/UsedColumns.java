package org.ducklakejdbc.sql.query;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.token.Range;
import org.ducklakejdbc.sql.token.TokenKind;
import org.ducklakejdbc.sql.token.Tokens;

/**
 * Which columns of its tables a statement may read. A column that it does not name is safe to leave
 * out only if nothing can take columns without naming them.
 */
final class UsedColumns {

  private static final Set<String> AFTER_COLUMNS =
      Set.of("union", "intersect", "except", "group", "order");

  private final Query query;
  private final Tokens tokens;
  private final Set<String> names = new HashSet<>();

  /** The names that may stand for a whole row, or precede a star. */
  private final Set<String> wholeRows = new HashSet<>();

  private boolean takesAnything;

  UsedColumns(Query query) {
    this.query = query;
    this.tokens = query.tokens;
    Set<Integer> knownStars = new HashSet<>();
    for (Block block : query.blocks) {
      block.paths.forEach(path -> wholeRows.add(nameAt(path.to() - 1)));
      for (Block.Star star : block.stars) {
        knownStars.add(star.token());
        if (!star.qualifier().isEmpty()) {
          wholeRows.add(nameAt(star.qualifier().to() - 1));
        }
      }
    }
    // By tokens, as the parser passes over grammar that it does not know.
    for (int index = query.range.from(); index < query.range.to(); index++) {
      if (tokens.isName(index) || tokens.kind(index) == TokenKind.STRING) {
        names.add(nameAt(index));
      } else if (tokens.is(index, "*")) {
        takesAnything |=
            !knownStars.contains(index) && !Stars.multiplies(tokens, index) && !counts(index);
      } else if (tokens.kind(index) == TokenKind.SYMBOL) {
        takesAnything |=
            tokens.key(index).contains("#")
                || (tokens.key(index).contains("*") && !tokens.is(index, "**"));
      }
    }
  }

  private String nameAt(int index) {
    return Names.fold(tokens.value(index));
  }

  private boolean counts(int star) {
    return tokens.is(star - 2, "count") && tokens.is(star - 1, "(") && tokens.is(star + 1, ")");
  }

  /** A test of a column's name. {@code hasColumn} says which names the source has. */
  Predicate<String> of(Source source, Predicate<String> hasColumn) {
    Block block = source.block;
    boolean all =
        takesAnything
            || source.renamed
            || source.tableKeyword >= 0
            || block.whole == null
            || block.needsAllRows
            || block.joinsNaturally
            || block.bareFrom >= 0
            || (wholeRows.contains(Names.fold(source.label()))
                && (!hasColumn.test(source.label()) || hasStarAfter(source.label())))
            || query.blocks.stream().anyMatch(any -> any.takesAnyColumn)
            || block.stars.stream()
                .anyMatch(star -> star.qualifier().isEmpty() && !isInExists(star.token()));
    return column -> all || names.contains(Names.fold(column));
  }

  private boolean hasStarAfter(String label) {
    return query.blocks.stream()
        .flatMap(block -> block.stars.stream())
        .anyMatch(
            star ->
                !star.qualifier().isEmpty()
                    && Names.same(nameAt(star.qualifier().to() - 1), label));
  }

  private boolean isInExists(int star) {
    if (!tokens.is(star - 3, "exists")
        || !tokens.is(star - 2, "(")
        || !tokens.is(star + 1, "from")) {
      return false;
    }
    Range inside = tokens.inside(star - 2);
    return tokens.findKeyword(inside, AFTER_COLUMNS) == inside.to();
  }
}
