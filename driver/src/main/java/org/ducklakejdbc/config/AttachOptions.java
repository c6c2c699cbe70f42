package org.ducklakejdbc.config;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;

/** Reads the path and options of an ATTACH of a lake as the URL that means the same. */
public final class AttachOptions {
  private static final String PREFIX = "ducklake:";
  private static final String FOR_CATALOG = "meta_";

  private AttachOptions() {}

  /** The options have folded names. */
  public static boolean namesLake(String path, Map<String, String> options) {
    return Names.fold(path).startsWith(PREFIX)
        || Names.same(options.getOrDefault("type", ""), "ducklake");
  }

  public static ConnectionSettings read(
      String path, @Nullable String name, Map<String, String> given, boolean readOnly) {
    Map<String, String> rest = new LinkedHashMap<>(given);
    rest.remove("type");
    String kind = rest.remove("meta_type");
    String address =
        requireNonNullElse(
            rest.remove("metadata_path"),
            Names.fold(path).startsWith(PREFIX) ? path.substring(PREFIX.length()) : path);
    if (address.isBlank()) {
      throw Kind.INVALID_ARGUMENT.error(
          "ATTACH names no catalog, as 'ducklake:sales.ducklake' does");
    }
    Map<String, String> options = new LinkedHashMap<>();
    rest.forEach(
        (key, value) ->
            options.put(
                key.startsWith(FOR_CATALOG) ? key.substring(FOR_CATALOG.length()) : key, value));
    options.remove("read_write");
    if (name != null) {
      options.put(ConnectionOption.CATALOG_NAME.key(), name);
    }
    if (readOnly) {
      options.put(ConnectionOption.READ_ONLY.key(), "true");
    }
    ConnectionSettings settings =
        ConnectionSettings.parse(
            LakeUrl.withOptions(
                "jdbc:" + PREFIX + (kind == null ? "" : kind + ":") + address, options),
            new Properties());
    if (!settings.engineSettings().isEmpty() || settings.confined() || settings.schema() != null) {
      throw Kind.INVALID_ARGUMENT.error(
          "The engine's settings, enable_external_access and schema are options of a connection, and not of ATTACH");
    }
    return settings;
  }
}
