package org.ducklakejdbc.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Quote;
import org.ducklakejdbc.storage.WorkFolder;

/**
 * The statements that would create the objects of an attached database, as the engine writes them.
 */
final class SchemaExport {
  private SchemaExport() {}

  /** No system function has them all, so this exports an empty copy. */
  static String of(EngineConnection engine, String database, Path parentFolder) {
    String copy = Quote.name("__ducklake_copy_" + UUID.randomUUID());
    engine.execute("ATTACH ':memory:' AS " + copy);
    try (WorkFolder folder = new WorkFolder(parentFolder, "temp_directory")) {
      engine.execute("COPY FROM DATABASE " + Quote.name(database) + " TO " + copy + " (SCHEMA)");
      engine.execute("EXPORT DATABASE " + copy + " TO " + Quote.text(folder.open().toString()));
      return Files.readString(folder.open().resolve("schema.sql"));
    } catch (IOException e) {
      throw Kind.IO.error("Cannot read the definitions of \"" + database + "\": " + e, e);
    } finally {
      engine.execute("DETACH " + copy);
    }
  }
}
