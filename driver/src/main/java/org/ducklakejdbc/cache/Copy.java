package org.ducklakejdbc.cache;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.ducklakejdbc.storage.LocalFiles;

/** A local file that holds a remote one, or a part of it. {@link DiskCache} guards its state. */
final class Copy {
  /** The name of a copy of all the bytes. */
  static final String WHOLE = "whole";

  final String object;
  final String name;
  final Path file;
  final String path;

  /** Whether it was filled, once that is known. */
  final CompletableFuture<Boolean> outcome = new CompletableFuture<>();

  long size;
  int users = 1;
  long idleSince;

  Copy(String object, String name, Path file) {
    this.object = object;
    this.name = name;
    this.file = file;
    this.path = LocalFiles.slashed(file);
  }

  boolean isComplete() {
    return outcome.getNow(false);
  }
}
