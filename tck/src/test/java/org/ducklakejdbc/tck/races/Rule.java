package org.ducklakejdbc.tck.races;

import static org.ducklakejdbc.tck.races.Move.ADD_COLUMN;
import static org.ducklakejdbc.tck.races.Move.APPEND_FILE;
import static org.ducklakejdbc.tck.races.Move.APPEND_INLINED;
import static org.ducklakejdbc.tck.races.Move.COMMENT;
import static org.ducklakejdbc.tck.races.Move.COMMENT_ON_VIEW;
import static org.ducklakejdbc.tck.races.Move.CREATE_MACRO;
import static org.ducklakejdbc.tck.races.Move.CREATE_OTHER_TABLE;
import static org.ducklakejdbc.tck.races.Move.CREATE_SCHEMA;
import static org.ducklakejdbc.tck.races.Move.CREATE_TABLE;
import static org.ducklakejdbc.tck.races.Move.CREATE_TABLE_IN_CAPITALS;
import static org.ducklakejdbc.tck.races.Move.CREATE_VIEW;
import static org.ducklakejdbc.tck.races.Move.DELETE_AGAIN;
import static org.ducklakejdbc.tck.races.Move.DELETE_ANOTHER;
import static org.ducklakejdbc.tck.races.Move.DELETE_AS_VECTOR;
import static org.ducklakejdbc.tck.races.Move.DELETE_INLINED_ROW;
import static org.ducklakejdbc.tck.races.Move.DELETE_MANY;
import static org.ducklakejdbc.tck.races.Move.DELETE_MANY_OTHERS;
import static org.ducklakejdbc.tck.races.Move.DELETE_ONE;
import static org.ducklakejdbc.tck.races.Move.DELETE_OTHERS_AGAIN;
import static org.ducklakejdbc.tck.races.Move.DELETE_OTHER_INLINED_ROW;
import static org.ducklakejdbc.tck.races.Move.DELETE_WHOLE_FILE;
import static org.ducklakejdbc.tck.races.Move.DROP_COLUMN;
import static org.ducklakejdbc.tck.races.Move.DROP_MACRO;
import static org.ducklakejdbc.tck.races.Move.DROP_SCHEMA;
import static org.ducklakejdbc.tck.races.Move.DROP_TABLE;
import static org.ducklakejdbc.tck.races.Move.DROP_VIEW;
import static org.ducklakejdbc.tck.races.Move.INSERT_IF_ABSENT;
import static org.ducklakejdbc.tck.races.Move.MERGE;
import static org.ducklakejdbc.tck.races.Move.PARTITION;
import static org.ducklakejdbc.tck.races.Move.RENAME_SCHEMA;
import static org.ducklakejdbc.tck.races.Move.RENAME_TABLE;
import static org.ducklakejdbc.tck.races.Move.RENAME_TABLE_OTHERWISE;
import static org.ducklakejdbc.tck.races.Move.RENAME_VIEW;
import static org.ducklakejdbc.tck.races.Move.REPLACE_MACRO;
import static org.ducklakejdbc.tck.races.Move.REPLACE_OTHER_ROW;
import static org.ducklakejdbc.tck.races.Move.REPLACE_ROW;
import static org.ducklakejdbc.tck.races.Move.REPLACE_TABLE;
import static org.ducklakejdbc.tck.races.Move.REPLACE_VIEW;
import static org.ducklakejdbc.tck.races.Move.SET_NOT_NULL;
import static org.ducklakejdbc.tck.races.Move.SET_TABLE_OPTION;
import static org.ducklakejdbc.tck.races.Move.TRUNCATE;
import static org.ducklakejdbc.tck.races.Move.UPDATE_INLINED_ROW;
import static org.ducklakejdbc.tck.races.Move.UPDATE_KEY;
import static org.ducklakejdbc.tck.races.Move.UPDATE_MANY;
import static org.ducklakejdbc.tck.races.Move.UPDATE_ONE;
import static org.ducklakejdbc.tck.races.Move.UPDATE_TO_NULL;
import static org.ducklakejdbc.tck.races.Move.WIDEN_COLUMN;

import java.util.List;

/**
 * What happens to two transactions that began at one snapshot. If both commit, the lake is as if
 * {@code one} had run and then {@code other}.
 */
record Rule(Move one, Move other, boolean otherMayFollow, boolean oneMayFollow) {
  static final List<Rule> ALL =
      List.of(
          // Appends meet no change to rows.
          free(APPEND_INLINED, APPEND_INLINED),
          free(APPEND_INLINED, APPEND_FILE),
          free(APPEND_FILE, APPEND_FILE),
          free(DELETE_MANY, APPEND_FILE),
          free(UPDATE_ONE, APPEND_INLINED),
          free(TRUNCATE, APPEND_INLINED),
          // The same rows, however they and their deletion are stored.
          exclusive(DELETE_ONE, DELETE_ONE),
          exclusive(DELETE_ONE, DELETE_MANY),
          exclusive(DELETE_ONE, DELETE_AS_VECTOR),
          exclusive(DELETE_ONE, DELETE_WHOLE_FILE),
          exclusive(DELETE_ONE, UPDATE_ONE),
          exclusive(UPDATE_ONE, UPDATE_ONE),
          exclusive(UPDATE_ONE, UPDATE_MANY),
          exclusive(UPDATE_MANY, DELETE_WHOLE_FILE),
          exclusive(DELETE_WHOLE_FILE, DELETE_WHOLE_FILE),
          exclusive(UPDATE_INLINED_ROW, UPDATE_INLINED_ROW),
          exclusive(UPDATE_INLINED_ROW, DELETE_INLINED_ROW),
          exclusive(UPDATE_INLINED_ROW, TRUNCATE),
          // Other rows of one file, which can have only one delete file.
          exclusive(DELETE_MANY, DELETE_MANY_OTHERS),
          exclusive(DELETE_AS_VECTOR, DELETE_MANY_OTHERS),
          exclusive(DELETE_AGAIN, DELETE_OTHERS_AGAIN),
          inOrder(DELETE_ANOTHER, DELETE_MANY),
          free(DELETE_ANOTHER, UPDATE_ONE),
          // Rows that are stored apart.
          free(DELETE_MANY, DELETE_AGAIN),
          free(UPDATE_INLINED_ROW, DELETE_OTHER_INLINED_ROW),
          // An upsert relies on the absence of the rows that it looked for.
          exclusive(MERGE, MERGE),
          exclusive(INSERT_IF_ABSENT, REPLACE_ROW),
          inOrder(MERGE, APPEND_FILE),
          inOrder(INSERT_IF_ABSENT, APPEND_INLINED),
          inOrder(REPLACE_ROW, UPDATE_KEY),
          free(REPLACE_ROW, REPLACE_OTHER_ROW),
          free(REPLACE_OTHER_ROW, APPEND_FILE),
          // A table's layout against its rows.
          exclusive(APPEND_INLINED, ADD_COLUMN),
          exclusive(APPEND_FILE, WIDEN_COLUMN),
          exclusive(APPEND_FILE, PARTITION),
          exclusive(UPDATE_TO_NULL, SET_NOT_NULL),
          inOrder(DELETE_MANY, DROP_COLUMN),
          inOrder(DELETE_INLINED_ROW, ADD_COLUMN),
          inOrder(APPEND_FILE, DROP_TABLE),
          inOrder(UPDATE_ONE, REPLACE_TABLE),
          inOrder(APPEND_INLINED, DROP_SCHEMA),
          free(APPEND_INLINED, RENAME_TABLE),
          free(UPDATE_MANY, COMMENT),
          // Definitions.
          exclusive(ADD_COLUMN, ADD_COLUMN),
          exclusive(DROP_COLUMN, PARTITION),
          exclusive(ADD_COLUMN, RENAME_TABLE),
          inOrder(ADD_COLUMN, DROP_TABLE),
          inOrder(SET_TABLE_OPTION, DROP_TABLE),
          exclusive(RENAME_TABLE, RENAME_TABLE_OTHERWISE),
          exclusive(RENAME_TABLE, DROP_TABLE),
          exclusive(RENAME_TABLE, CREATE_TABLE),
          exclusive(DROP_TABLE, DROP_TABLE),
          exclusive(REPLACE_TABLE, REPLACE_TABLE),
          exclusive(CREATE_TABLE, CREATE_TABLE_IN_CAPITALS),
          exclusive(CREATE_TABLE, CREATE_VIEW),
          exclusive(CREATE_TABLE, DROP_SCHEMA),
          free(CREATE_TABLE, CREATE_OTHER_TABLE),
          free(CREATE_TABLE, CREATE_MACRO),
          exclusive(REPLACE_VIEW, REPLACE_VIEW),
          exclusive(RENAME_VIEW, DROP_VIEW),
          exclusive(RENAME_VIEW, COMMENT_ON_VIEW),
          exclusive(CREATE_MACRO, CREATE_MACRO),
          exclusive(CREATE_MACRO, DROP_SCHEMA),
          exclusive(REPLACE_MACRO, DROP_MACRO),
          exclusive(CREATE_SCHEMA, CREATE_SCHEMA),
          exclusive(RENAME_SCHEMA, CREATE_SCHEMA),
          exclusive(RENAME_SCHEMA, DROP_SCHEMA),
          free(UPDATE_MANY, RENAME_SCHEMA),
          exclusive(DROP_SCHEMA, DROP_SCHEMA));

  private static Rule free(Move one, Move other) {
    return new Rule(one, other, true, true);
  }

  private static Rule exclusive(Move one, Move other) {
    return new Rule(one, other, false, false);
  }

  private static Rule inOrder(Move first, Move second) {
    return new Rule(first, second, true, false);
  }

  List<Move> moves() {
    return List.of(one, other);
  }

  /** The moves that take effect if {@code one}, or else {@code other}, commits first. */
  List<Move> survivors(boolean oneIsFirst) {
    return (oneIsFirst ? otherMayFollow : oneMayFollow)
        ? moves()
        : List.of(oneIsFirst ? one : other);
  }
}
