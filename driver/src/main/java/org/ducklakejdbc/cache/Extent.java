package org.ducklakejdbc.cache;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.storage.Extract;
import org.ducklakejdbc.storage.Footer;

/** A run of row groups, and the top-level columns that a copy has of them. */
record Extent(int firstGroup, int endGroup, BitSet columns) {
  /** Later columns go together, so that a name stays short enough for any file system. */
  static final int LAST_COLUMN = 799;

  private static final Pattern NAME =
      Pattern.compile("(\\d{1,9})-(\\d{1,9})-((?:\\p{XDigit}{2})*)");

  static Optional<Extent> named(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        ? Optional.of(
            new Extent(
                Integer.parseInt(parts.group(1)),
                Integer.parseInt(parts.group(2)),
                BitSet.valueOf(HexFormat.of().parseHex(parts.group(3)))))
        : Optional.empty();
  }

  String name() {
    return firstGroup + "-" + endGroup + "-" + HexFormat.of().formatHex(columns.toByteArray());
  }

  boolean spans(Extent other) {
    return firstGroup <= other.firstGroup && other.endGroup <= endGroup;
  }

  boolean covers(Extent other) {
    return spans(other) && other.columns.stream().allMatch(columns::get);
  }

  boolean overlaps(Extent other) {
    return firstGroup < other.endGroup && other.firstGroup < endGroup;
  }

  Extract of(Footer footer) {
    return new Extract(
        footer, firstGroup, endGroup, column -> columns.get(Math.min(column, LAST_COLUMN)));
  }
}
