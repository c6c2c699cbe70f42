package org.ducklakejdbc.result;

import java.io.Serializable;
import java.util.StringJoiner;

/** An SQL interval. Its parts stay apart because months and days vary in length. */
public record Interval(int months, int days, long micros) implements Serializable {
  /** The text that DuckDB prints and reads. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ");
    add(text, months / 12, "year");
    add(text, months % 12, "month");
    add(text, days, "day");
    if (micros != 0 || text.length() == 0) {
      String clock =
          TimeText.clock(Math.abs(micros / 1_000_000), (int) Math.abs(micros % 1_000_000) * 1000);
      text.add(micros < 0 ? "-" + clock : clock);
    }
    return text.toString();
  }

  private static void add(StringJoiner text, int amount, String unit) {
    if (amount != 0) {
      text.add(amount + " " + unit + (amount == 1 || amount == -1 ? "" : "s"));
    }
  }
}
