package org.ducklakejdbc.lake;

import java.nio.file.Path;
import java.util.List;
import org.ducklakejdbc.cache.DiskCache;
import org.ducklakejdbc.config.CacheSettings;
import org.ducklakejdbc.storage.WorkFolder;

/** The local folders of one lake's connections. Nothing is made until a file needs it. */
final class FileSpace implements AutoCloseable {
  final DiskCache cache;

  /** For the files of an encrypted lake before they are encrypted, apart from the cache. */
  final WorkFolder clear;

  FileSpace(CacheSettings settings, Path temporary) {
    this.cache = new DiskCache(settings.directory(), settings.diskBytes());
    this.clear = new WorkFolder(temporary, "temp_directory");
  }

  List<String> folders() {
    return List.of(cache.workFolder().location(), clear.location());
  }

  @Override
  public void close() {
    try (clear) {
      cache.close();
    }
  }
}
