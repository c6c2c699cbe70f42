package org.ducklakejdbc.metadata;

/** What an insert stores in a column that it does not name. */
public record ColumnDefault(String text, boolean isExpression) {
  public String sql() {
    return isExpression ? text : Quote.text(text);
  }
}
