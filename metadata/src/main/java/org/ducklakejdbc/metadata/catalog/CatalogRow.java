package org.ducklakejdbc.metadata.catalog;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.UUID;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.DateTimeText;
import org.ducklakejdbc.metadata.EncryptionKey;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.metadata.StoredPath;
import org.ducklakejdbc.metadata.TypeKind;
import org.jspecify.annotations.Nullable;

/** The current row of a catalog query, read from left to right. */
final class CatalogRow {
  private final ResultSet row;
  private final Dialect dialect;
  private int index;

  CatalogRow(ResultSet row, Dialect dialect) {
    this.row = row;
    this.dialect = dialect;
  }

  boolean next() throws SQLException {
    index = 0;
    return row.next();
  }

  long number() throws SQLException {
    return required(optionalNumber());
  }

  @Nullable Long optionalNumber() throws SQLException {
    long value = row.getLong(++index);
    return row.wasNull() ? null : value;
  }

  /** An {@code end_snapshot}, with a row that has not ended lasting for ever. */
  long end() throws SQLException {
    return requireNonNullElse(optionalNumber(), Long.MAX_VALUE);
  }

  String text() throws SQLException {
    return required(optionalText());
  }

  @Nullable String optionalText() throws SQLException {
    return row.getString(++index);
  }

  /** Bytes, as the text of a BLOB. */
  @Nullable String optionalBlob() throws SQLException {
    return Dialect.blob(row, ++index);
  }

  @Nullable Boolean optionalFlag() throws SQLException {
    boolean value = row.getBoolean(++index);
    return row.wasNull() ? null : value;
  }

  boolean flag(boolean whenNull) throws SQLException {
    return requireNonNullElse(optionalFlag(), whenNull);
  }

  UUID uuid() throws SQLException {
    return UUID.fromString(text());
  }

  Instant instant() throws SQLException {
    String text = text();
    return DateTimeText.parse(text)
        .orElseThrow(
            () -> LakeException.Kind.CORRUPT.error("The catalog has an unreadable time: " + text))
        .instant();
  }

  /** A {@code path} and its {@code path_is_relative}. */
  StoredPath path() throws SQLException {
    String text = optionalText();
    boolean relative = flag(false);
    return text == null ? StoredPath.INHERITED : new StoredPath(text, relative);
  }

  /** A path, its {@code file_size_bytes}, {@code footer_size} and {@code encryption_key}. */
  StoredFile file() throws SQLException {
    StoredPath path = path();
    Long size = optionalNumber();
    Long footerSize = optionalNumber();
    String key = optionalText();
    return new StoredFile(
        path, size, footerSize, key == null || key.isEmpty() ? null : new EncryptionKey(key));
  }

  @Nullable String inlined(Column column) throws SQLException {
    String text = dialect.readInlined(row, ++index, column);
    return text != null && column.kind() == TypeKind.STRUCT && !dialect.hasNestedTypes()
        ? StructText.read(text)
        : text;
  }

  private <T> T required(@Nullable T value) throws SQLException {
    if (value == null) {
      throw LakeException.Kind.CORRUPT.error(
          "The catalog has a NULL in " + row.getMetaData().getColumnName(index));
    }
    return value;
  }
}
