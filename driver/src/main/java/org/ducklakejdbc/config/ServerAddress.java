package org.ducklakejdbc.config;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.Names;

/** Reads a server's forms of address as libpq's keywords: host, port, dbname, user and so on. */
final class ServerAddress {
  private static final Pattern HOST =
      Pattern.compile("\\s*(?:\\[([^]]+)]|([^:\\[\\]]*?))(?::(\\d*))?\\s*");
  private static final Pattern KEYWORD = Pattern.compile("\\s*(\\w+)\\s*=\\s*");

  private final ServerKind kind;

  ServerAddress(ServerKind kind) {
    this.kind = kind;
  }

  /** Parses what follows {@code postgresql:} or {@code mysql:}. */
  Address parse(String text) {
    Address plain = Address.plain(text);
    if (text.startsWith("//")) {
      return hostsAndDatabase(plain.shown());
    }
    if (plain.shown().contains("=")) {
      return keywords(text);
    }
    return new Address(List.of(database(plain.shown())), plain.shown(), plain.length());
  }

  private Address hostsAndDatabase(String text) {
    int slash = text.indexOf('/', 2);
    String authority = text.substring(2, slash < 0 ? text.length() : slash);
    int at = authority.lastIndexOf('@');
    List<UrlOption> options = new ArrayList<>();
    String shownUser = "";
    if (at >= 0) {
      String[] login = authority.substring(0, at).split(":", 2);
      options.add(UrlOption.of("user", PercentCoding.decode(login[0])));
      if (login.length == 2) {
        options.add(UrlOption.of("password", PercentCoding.decode(login[1])));
      }
      shownUser = login[0] + "@";
    }
    StringJoiner hosts = new StringJoiner(",");
    StringJoiner ports = new StringJoiner(",");
    for (String server : authority.substring(at + 1).split(",", -1)) {
      Matcher parts = HOST.matcher(server);
      if (!parts.matches()) {
        throw kind.malformedUrl(
            "a host must be name, name:port or [IPv6 address]:port, with a number as the port");
      }
      hosts.add(PercentCoding.decode(parts.group(1) != null ? parts.group(1) : parts.group(2)));
      ports.add(parts.group(3) == null ? "" : parts.group(3));
    }
    options.add(UrlOption.of("host", hosts.toString()));
    options.add(UrlOption.of("port", ports.toString()));
    options.add(database(slash < 0 ? "" : text.substring(slash + 1)));
    return new Address(options, "//" + shownUser + text.substring(at + 3), text.length());
  }

  private UrlOption database(String text) {
    String name = text.strip().replaceFirst("/$", "");
    if (name.contains("@") || name.contains("/") || name.contains("=")) {
      throw kind.malformedUrl(
          "the database's name holds \"@\", \"/\" or \"=\", and options must follow \"?\"");
    }
    return UrlOption.of("dbname", PercentCoding.decode(name));
  }

  private Address keywords(String text) {
    List<UrlOption> options = new ArrayList<>();
    StringBuilder shown = new StringBuilder();
    Matcher keyword = KEYWORD.matcher(text);
    boolean doubtful = false;
    int position = 0;
    while (keyword.region(position, text.length()).lookingAt()) {
      StringBuilder value = new StringBuilder();
      int end = readValue(text, keyword.end(), value);
      String name = Names.same(keyword.group(1), "passwd") ? "password" : keyword.group(1);
      options.add(new UrlOption(name, value.toString(), doubtful));
      if (Secrets.isSecret(name)) {
        doubtful = true;
      } else {
        shown.append(text, position, end);
      }
      position = end;
    }
    Address remainder = Address.plain(text.substring(position));
    if (!remainder.shown().isBlank()) {
      throw kind.malformedKeywords("expected keyword=value");
    }
    return new Address(options, shown.toString().strip(), position + remainder.length());
  }

  /**
   * Reads a value by the rules of libpq or of DuckDB's mysql extension, except that a bare "?"
   * starts the URL's options.
   */
  private int readValue(String text, int start, StringBuilder value) {
    boolean quoted = start < text.length() && text.charAt(start) == kind.quote();
    boolean escapes = quoted || kind == ServerKind.POSTGRES;
    for (int i = quoted ? start + 1 : start; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (quoted ? letter == kind.quote() : letter == '?' || Character.isWhitespace(letter)) {
        return quoted ? i + 1 : i;
      }
      value.append(escapes && letter == '\\' && i + 1 < text.length() ? text.charAt(++i) : letter);
    }
    if (quoted) {
      throw kind.malformedKeywords("a quote is not closed");
    }
    return text.length();
  }
}
