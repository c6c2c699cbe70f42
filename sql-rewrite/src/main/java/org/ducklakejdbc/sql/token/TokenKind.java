package org.ducklakejdbc.sql.token;

/** The kinds of token. */
public enum TokenKind {
  /** A keyword or an unquoted name. */
  WORD,
  QUOTED_NAME,
  /** A string whose value is plain to see. */
  STRING,
  /** A string with escapes, or one of bits or bytes. */
  CODED_STRING,
  NUMBER,
  PARAMETER,
  /** An operator, a bracket or other punctuation. */
  SYMBOL,
  /** Before the first token or after the last. */
  NONE
}
