package org.ducklakejdbc.store;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** Stands for a store that must not be asked, so that only what a cache has of it can be read. */
public record OfflineStore(String identity) implements Store {
  @Override
  public void read(String path, long offset, long length, Sink sink) {
    throw refusal();
  }

  @Override
  public Optional<Entry> describe(String path) {
    throw refusal();
  }

  @Override
  public List<Entry> list(String prefix) {
    throw refusal();
  }

  @Override
  public void put(Path file, String path) {
    throw refusal();
  }

  @Override
  public void delete(Collection<String> paths) {
    throw refusal();
  }

  private static LakeException refusal() {
    return Kind.IO.error("A remote file is not in the cache");
  }
}
