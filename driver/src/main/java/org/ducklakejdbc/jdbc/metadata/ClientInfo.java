package org.ducklakejdbc.jdbc.metadata;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The client info that a connection remembers: the names that JDBC defines. */
public final class ClientInfo {
  private static final Map<String, String> DESCRIPTIONS =
      Map.of(
          "ApplicationName", "The application that uses the connection",
          "ClientHostname", "The computer that the application runs on",
          "ClientUser", "The user that the application works for");

  private ClientInfo() {}

  public static boolean isKnown(@Nullable String name) {
    return name != null && DESCRIPTIONS.containsKey(name);
  }

  static List<List<@Nullable Object>> rows() {
    return DESCRIPTIONS.keySet().stream()
        .sorted()
        .map(name -> Layout.CLIENT_INFO.row(name, Integer.MAX_VALUE, null, DESCRIPTIONS.get(name)))
        .toList();
  }
}
