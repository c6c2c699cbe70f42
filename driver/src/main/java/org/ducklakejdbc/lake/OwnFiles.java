package org.ducklakejdbc.lake;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;

/**
 * The names of the files that this JVM's running transactions are writing, which no catalog knows
 * yet.
 */
public final class OwnFiles {
  private static final int NAME_LENGTH = "ducklake-".length() + 36;

  /** Weak, so that a transaction that is merely abandoned does not stay. */
  private static final Map<Transaction, Set<String>> NAMES = new WeakHashMap<>();

  private OwnFiles() {}

  /** The start of a new file's name. */
  public static synchronized String claim(Transaction transaction, UUID id) {
    String name = "ducklake-" + id;
    NAMES.computeIfAbsent(transaction, key -> new HashSet<>()).add(name);
    return name;
  }

  public static synchronized void release(Transaction transaction) {
    NAMES.remove(transaction);
  }

  public static synchronized boolean isClaimed(String fileName) {
    String start = fileName.substring(0, Math.min(NAME_LENGTH, fileName.length()));
    return NAMES.values().stream().anyMatch(names -> names.contains(start));
  }
}
