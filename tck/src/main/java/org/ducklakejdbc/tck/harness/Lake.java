package org.ducklakejdbc.tck.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * The place for a lake named {@code lake}, which the first connection creates. Closing it closes
 * the connections that it opened and removes everything. Options are given as {@code name=value}.
 */
public final class Lake implements AutoCloseable {
  public static final String NAME = "lake";
  public static final String URL_PREFIX = "jdbc:ducklake:";

  /** As in {@code TCK_OPTIONS=cache_size=0}, separated by commas. */
  private static final String[] EVERY_LAKES_OPTIONS =
      Stream.ofNullable(System.getenv("TCK_OPTIONS"))
          .flatMap(all -> Arrays.stream(all.split(",", -1)))
          .toArray(String[]::new);

  private final CatalogKind kind;
  private final Map<String, String> defaults;
  private final Path folder;
  private final Catalog catalog;
  private final Storage storage;
  private final AtomicInteger caches = new AtomicInteger();
  private final Queue<Connection> connections = new ConcurrentLinkedQueue<>();

  /** Every connection gets the options, unless it is given other values. */
  public Lake(CatalogKind kind, String... options) throws IOException, SQLException {
    this.defaults = parseOptions(options);
    this.kind = kind;
    this.folder = Files.createTempDirectory("tck-lake-").toRealPath();
    this.catalog = kind.newCatalog(folder);
    this.storage = kind == CatalogKind.MINIO ? Storage.Bucket.create() : new Storage.Local(folder);
  }

  public CatalogKind kind() {
    return kind;
  }

  /** Holds whatever the lake has on this machine. Tests may put their files here. */
  public Path folder() {
    return folder;
  }

  public Catalog catalog() {
    return catalog;
  }

  public Path catalogFile() {
    if (catalog instanceof FileCatalog fileCatalog) {
      return fileCatalog.file();
    }
    throw new IllegalStateException("A " + kind + " catalog is no file");
  }

  /** Holds the data folder. Tests may put their files here. */
  public Storage storage() {
    return storage;
  }

  /** The data folder, ending in a slash. */
  public String dataPath() {
    return catalog instanceof FileCatalog file
        ? file.dataFolder() + "/"
        : storage.root() + NAME + ".files/";
  }

  /** All files in the data folder, sorted by path. */
  public List<String> storedFiles() throws IOException {
    return storage.list(dataPath());
  }

  /** Those of them that are Parquet files. */
  public List<String> dataFiles() throws IOException {
    return storedFiles().stream().filter(path -> path.endsWith(".parquet")).toList();
  }

  /** A URL that is enough on its own. */
  public String url(String... options) {
    return URL_PREFIX + catalog.address() + query(allOptions(options));
  }

  /** The path for an ATTACH, with the address as the reference has it. */
  public String attachPath() {
    return "ducklake:" + catalog.referenceAddress() + query(storageOptions());
  }

  private static String query(Map<String, String> options) {
    String query =
        options.entrySet().stream()
            .map(option -> option.getKey() + "=" + percentEncode(option.getValue()))
            .collect(joining("&"));
    return query.isEmpty() ? "" : "?" + query;
  }

  public Connection connect(String... options) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(allOptions(options));
    return own(DriverManager.getConnection(URL_PREFIX + catalog.address(), properties));
  }

  /** Has the connection closed with the lake's own. */
  public Connection own(Connection connection) {
    connections.add(connection);
    return connection;
  }

  /** Runs statements on a connection of their own, which is closed afterwards. */
  public void execute(String... statements) throws SQLException {
    try (Connection connection = connect()) {
      Sql.execute(connection, statements);
    }
    boolean idle = true;
    for (Connection connection : connections) {
      idle &= connection.isClosed();
    }
    if (idle) {
      disconnect();
    }
  }

  /** Disconnects, since a DuckDB file admits one user, and changes the catalog directly. */
  public void editCatalog(String... statements) throws SQLException {
    disconnect();
    try (Connection connection = catalog.connect()) {
      Sql.execute(connection, statements);
    }
  }

  /** Disconnects, since a DuckDB file admits one user, and reads the catalog directly. */
  public List<String> catalogRows(String sql) throws SQLException {
    disconnect();
    try (Connection connection = catalog.connect()) {
      return Sql.rows(connection, sql);
    }
  }

  /** The name of the first catalog table for inlined rows. Disconnects. */
  public String inlinedTable() throws SQLException {
    return catalogRows(
            "SELECT table_name FROM ducklake_inlined_data_tables ORDER BY schema_version")
        .get(0);
  }

  /**
   * Closes every connection that the lake opened or owns. Later ones start with an empty disk
   * cache, so that they read the bucket.
   */
  public void disconnect() throws SQLException {
    for (Connection next = connections.poll(); next != null; next = connections.poll()) {
      next.close();
    }
    caches.incrementAndGet();
  }

  @Override
  public void close() throws IOException, SQLException {
    try {
      disconnect();
    } finally {
      catalog.drop();
      Folders.delete(folder);
    }
  }

  private Map<String, String> allOptions(String... options) {
    Map<String, String> all = new TreeMap<>(catalog.options());
    if (catalog instanceof ServerCatalog) {
      all.put("data_path", dataPath());
    }
    all.putAll(storageOptions());
    all.putAll(defaults);
    all.putAll(parseOptions(EVERY_LAKES_OPTIONS));
    all.putAll(parseOptions(options));
    return all;
  }

  private Map<String, String> storageOptions() {
    if (!(storage instanceof Storage.Bucket bucket)) {
      return Map.of();
    }
    Map<String, String> all = parseOptions(bucket.server().options().toArray(String[]::new));
    all.put("cache_directory", folder.resolve("cache-" + caches.get()).toString());
    return all;
  }

  static Map<String, String> parseOptions(String... options) {
    Map<String, String> all = new TreeMap<>();
    for (String option : options) {
      String[] parts = option.split("=", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException("Expected name=value, got " + option);
      }
      all.put(parts[0], parts[1]);
    }
    return all;
  }

  private static String percentEncode(String value) {
    return URLEncoder.encode(value, UTF_8).replace("+", "%20");
  }
}
