package org.ducklakejdbc.metadata.catalog;

import java.sql.SQLException;
import org.ducklakejdbc.metadata.LakeOptions;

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
}
