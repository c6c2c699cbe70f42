package org.ducklakejdbc.config;

import static org.ducklakejdbc.metadata.LakeException.Kind.CANNOT_CONNECT;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.LakeException;

/** Reads PostgreSQL's forms of address as libpq's keywords: host, port, dbname, user and so on. */
final class PostgresAddress {
  private static final Pattern HOST =
      Pattern.compile("\\s*(?:\\[([^]]+)]|([^:\\[\\]]*?))(?::(\\d*))?\\s*");
  private static final Pattern KEYWORD = Pattern.compile("\\s*(\\w+)\\s*=\\s*");

  private PostgresAddress() {}

  /** Parses what follows {@code postgresql:}. */
  static Address parse(String text) {
    Address plain = Address.plain(text);
    if (text.startsWith("//")) {
      return hostsAndDatabase(plain.shown());
    }
    if (plain.shown().contains("=")) {
      return keywords(text);
    }
    return new Address(List.of(database(plain.shown())), plain.shown(), plain.length());
  }

  private static Address hostsAndDatabase(String text) {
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
        throw malformed(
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

  private static UrlOption database(String text) {
    String name = text.strip().replaceFirst("/$", "");
    if (name.contains("@") || name.contains("/") || name.contains("=")) {
      throw malformed(
          "the database's name holds \"@\", \"/\" or \"=\", and options must follow \"?\"");
    }
    return UrlOption.of("dbname", PercentCoding.decode(name));
  }

  private static LakeException malformed(String why) {
    return CANNOT_CONNECT.error(
        "Malformed PostgreSQL URL: "
            + why
            + ". The form is postgresql://user:password@host:5432/database?option=value; in a password, write / as %2F and ? as %3F.");
  }

  private static Address keywords(String text) {
    List<UrlOption> options = new ArrayList<>();
    StringBuilder shown = new StringBuilder();
    Matcher keyword = KEYWORD.matcher(text);
    boolean doubtful = false;
    int position = 0;
    while (keyword.region(position, text.length()).lookingAt()) {
      StringBuilder value = new StringBuilder();
      int end = readValue(text, keyword.end(), value);
      options.add(new UrlOption(keyword.group(1), value.toString(), doubtful));
      if (Secrets.isSecret(keyword.group(1))) {
        doubtful = true;
      } else {
        shown.append(text, position, end);
      }
      position = end;
    }
    Address remainder = Address.plain(text.substring(position));
    if (!remainder.shown().isBlank()) {
      throw malformedKeywords("expected keyword=value");
    }
    return new Address(options, shown.toString().strip(), position + remainder.length());
  }

  /** Reads a value by libpq's rules, except that a bare "?" starts the URL's options. */
  private static int readValue(String text, int start, StringBuilder value) {
    boolean quoted = text.startsWith("'", start);
    for (int i = quoted ? start + 1 : start; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (quoted ? letter == '\'' : letter == '?' || Character.isWhitespace(letter)) {
        return quoted ? i + 1 : i;
      }
      value.append(letter == '\\' && i + 1 < text.length() ? text.charAt(++i) : letter);
    }
    if (quoted) {
      throw malformedKeywords("a quote is not closed");
    }
    return text.length();
  }

  private static LakeException malformedKeywords(String why) {
    return CANNOT_CONNECT.error(
        "Malformed PostgreSQL connection string: "
            + why
            + ". The form is postgres:dbname=lake host=localhost; put a value that has spaces or \"?\" in single quotes.");
  }
}
