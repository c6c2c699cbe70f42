package org.ducklakejdbc.metadata.catalog;

import java.nio.file.Path;
import org.ducklakejdbc.metadata.FormatVersion;
import org.jspecify.annotations.Nullable;

/**
 * How to open a lake, and how to create it if it is missing.
 *
 * @param dataPath where data files are, if the user said so
 * @param create null if the user did not say: a missing lake is then created, except in a file that
 *     holds other tables
 * @param version the format of a new lake
 * @param encrypted whether the lake must be encrypted, if the user said so
 * @param createIndexes whether to index the catalog's large tables
 * @param migrate whether to bring a lake of an earlier format to {@code version}
 */
public record CatalogSettings(
    CatalogLocation location,
    @Nullable String metadataSchema,
    @Nullable String dataPath,
    boolean overrideDataPath,
    boolean readOnly,
    @Nullable Boolean create,
    FormatVersion version,
    @Nullable Boolean encrypted,
    boolean createIndexes,
    boolean migrate) {

  /** For a frozen lake, whose catalog has been copied to this file. */
  public CatalogSettings at(Path copy) {
    String given = ((CatalogLocation.LocalFile) location).given();
    return new CatalogSettings(
        location instanceof CatalogLocation.Sqlite sqlite
            ? new CatalogLocation.Sqlite(copy, given, sqlite.properties())
            : new CatalogLocation.DuckDb(copy, given),
        metadataSchema,
        dataPath,
        overrideDataPath,
        readOnly,
        create,
        version,
        encrypted,
        createIndexes,
        migrate);
  }
}
