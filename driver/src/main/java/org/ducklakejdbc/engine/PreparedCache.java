package org.ducklakejdbc.engine;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The queries that a connection ran last. Preparing binds and running binds again, so a repeated
 * query saves both the parse and a bind. Caffeine would evict on its own time and threads, which a
 * native connection does not allow.
 */
final class PreparedCache {
  private static final int CAPACITY = 32;
  private static final int LONGEST_SQL = 100_000;

  private final Link link;
  private final Map<String, Prepared> idle = new LinkedHashMap<>();

  PreparedCache(Link link) {
    this.link = link;
  }

  /** A statement that the caller must give back. */
  Prepared take(String sql) {
    Prepared cached = idle.remove(sql);
    return cached != null ? cached : new Prepared(link, sql);
  }

  void giveBack(String sql, Prepared prepared) {
    if (!prepared.isReusable() || sql.length() > LONGEST_SQL) {
      prepared.close();
      return;
    }
    idle.put(sql, prepared);
    if (idle.size() > CAPACITY) {
      Iterator<Prepared> oldestFirst = idle.values().iterator();
      oldestFirst.next().close();
      oldestFirst.remove();
    }
  }

  void forget(String sql) {
    Prepared cached = idle.remove(sql);
    if (cached != null) {
      cached.close();
    }
  }

  void clear() {
    idle.values().forEach(Prepared::close);
    idle.clear();
  }
}
