package org.ducklakejdbc.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.StoredFile;
import org.ducklakejdbc.storage.Located;
import org.ducklakejdbc.store.Store;
import org.jspecify.annotations.Nullable;

/** Names remote files in the cache, by their store, path and sizes. */
final class ObjectNames {
  /** Writers never use a name with a UUID again. A file that was added may have been replaced. */
  private static final Pattern UNIQUE =
      Pattern.compile(
          ".*/ducklake-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}[^/]*", Pattern.DOTALL);

  /** A file's name in the cache, and its size. */
  record Name(String object, long size, String store, String path) {}

  /** By identity, so for as long as the catalog's entry is in memory. */
  private final Cache<StoredFile, Name> known =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  /** Null if the store must be asked. */
  @Nullable Name withoutRequest(Store store, Located file) {
    Name name = known.getIfPresent(file.stored());
    if (name != null && name.store.equals(store.identity()) && name.path.equals(file.path())) {
      return name;
    }
    Long size = file.stored().size();
    return size != null && UNIQUE.matcher(file.path()).matches()
        ? remember(store, file, size, "")
        : null;
  }

  Name of(Store store, Located file) {
    Name name = withoutRequest(store, file);
    if (name != null) {
      return name;
    }
    Store.Entry entry =
        store
            .describe(file.path())
            .orElseThrow(
                () ->
                    Kind.MISSING_FILE.error("The lake's file " + file.path() + " does not exist"));
    return remember(store, file, entry.size(), entry.version());
  }

  private Name remember(Store store, Located file, long size, String version) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256")
              .digest(
                  String.join("\0", store.identity(), file.path(), Long.toString(size), version)
                      .getBytes(UTF_8));
      Name name =
          new Name(HexFormat.of().formatHex(digest, 0, 20), size, store.identity(), file.path());
      known.put(file.stored(), name);
      return name;
    } catch (NoSuchAlgorithmException required) {
      throw new IllegalStateException(required);
    }
  }
}
