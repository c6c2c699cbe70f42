package org.ducklakejdbc.metadata.catalog;

import java.sql.SQLException;
import org.ducklakejdbc.metadata.LakeObject;
import org.ducklakejdbc.metadata.LakeOptions;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.metadata.change.Change;

/** The rows of a catalog's metadata table. */
final class OptionRows {
  private OptionRows() {}

  static LakeOptions load(CatalogConnection connection) throws SQLException {
    return new LakeOptions(
        connection.list(
            "SELECT m.key, m.value, m.scope, m.scope_id FROM {metadata} m",
            row ->
                new LakeOptions.Entry(
                    row.text(), row.text(), row.optionalText(), row.optionalNumber())));
  }

  static void write(Writes writes, NextSnapshot next, Change.SetOption option) {
    LakeObject object = option.scope();
    String scope = LakeOptions.scopeOf(object);
    Long id = object == null ? null : next.idOf(object.id());
    writes.execute(
        "DELETE FROM {metadata} WHERE \"key\" = ? AND "
            + (id == null
                ? "scope IS NULL"
                : "scope = " + Quote.text(scope) + " AND scope_id = " + id),
        option.key());
    if (option.value() != null) {
      writes.insert(CatalogTable.METADATA, option.key(), option.value(), scope, id);
    }
  }
}
