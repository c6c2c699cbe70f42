package org.ducklakejdbc.query;

import java.util.List;
import java.util.stream.Stream;
import org.ducklakejdbc.lake.LakeView;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.sql.scan.ScanInputs;
import org.ducklakejdbc.sql.token.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Where a piece of SQL stands: in the statement itself, or in a view or macro that it uses.
 *
 * @param travelled the lake at the snapshot of an enclosing AT clause, if there is one
 * @param readsFiles false if only the columns of the result matter
 * @param enclosing the views and macros that this is inside, outermost first
 * @param depth the nesting of all SQL around this
 */
record Context(
    Owner owner,
    SearchPath path,
    @Nullable LakeView travelled,
    ScanInputs inputs,
    boolean readsFiles,
    List<String> enclosing,
    int depth) {
  /** Whose text it is. */
  enum Owner {
    USER,
    /** The lake's own objects come before the session's temporary ones. */
    LAKE_VIEW,
    /** A parameter may have the name of a column, so a filter on that name proves nothing. */
    MACRO,
    /** Its names are the engine's, whatever the lake holds. */
    SYSTEM
  }

  static Context of(SearchPath path, ScanInputs inputs, boolean readsFiles) {
    return new Context(Owner.USER, path, null, inputs, readsFiles, List.of(), 0);
  }

  /** The context of a view's or macro's text. */
  Context inside(String name, Owner newOwner, SearchPath newPath) {
    if (enclosing.contains(name)) {
      throw LakeException.Kind.INVALID_STATEMENT.error(
          "Infinite recursion: " + name + " is defined in terms of itself");
    }
    return new Context(
        newOwner,
        newPath,
        travelled,
        inputs,
        readsFiles,
        Stream.concat(enclosing.stream(), Stream.of(name)).toList(),
        depth + 1);
  }

  Context at(LakeView view) {
    return new Context(owner, path, view, inputs, readsFiles, enclosing, depth);
  }

  Context with(ScanInputs newInputs, boolean reads) {
    return new Context(owner, path, travelled, newInputs, reads, enclosing, depth);
  }

  /** Counts the nesting of a text, so that views of views cannot add up to more than the limit. */
  Context deeper(int levels) {
    Tokens.checkNesting(depth + levels);
    return new Context(owner, path, travelled, inputs, readsFiles, enclosing, depth + levels);
  }
}
