package org.ducklakejdbc.store;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.ducklakejdbc.config.S3Settings;

/** The stores that sessions with equal settings share. The last to leave one closes it. */
final class SharedStores {
  /** {@code takesUrls} is for web servers, and the settings are for the others. */
  record Key(Scheme scheme, S3Settings settings, boolean takesUrls) {}

  private record Use(RemoteStore store, int users) {}

  private static final Map<Key, Use> OPEN = new HashMap<>();

  private SharedStores() {}

  static synchronized RemoteStore acquire(Key key) {
    Use before = OPEN.get(key);
    Use use = before == null ? new Use(open(key), 1) : new Use(before.store(), before.users() + 1);
    OPEN.put(key, use);
    return use.store();
  }

  private static RemoteStore open(Key key) {
    return key.scheme() == Scheme.HTTP
        ? new HttpStore(key.takesUrls())
        : new S3Store(key.scheme(), key.settings());
  }

  static void release(Key key) {
    Use use;
    synchronized (SharedStores.class) {
      use = requireNonNull(OPEN.remove(key));
      if (use.users() > 1) {
        OPEN.put(key, new Use(use.store(), use.users() - 1));
        return;
      }
    }
    use.store().close();
  }
}
