package org.ducklakejdbc.config;

import static org.ducklakejdbc.metadata.LakeException.Kind.CANNOT_CONNECT;
import static org.ducklakejdbc.metadata.LakeException.Kind.UNSUPPORTED;

import java.nio.file.FileSystem;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads paths as people type and paste them. Only a {@code file:} URI is percent-encoded. */
final class LocalPaths {
  private static final Pattern QUOTED = Pattern.compile("([\"'])([^\"']*)\\1");
  private static final Pattern FILE_URI =
      Pattern.compile("(?is)file:(?://(?:localhost)?(?=/)|//(?=[a-z]:))?(?:/(?=[a-z]:))?(.*)");
  private static final Pattern WINDOWS = Pattern.compile("[A-Za-z]:[\\\\/]|\\\\\\\\");
  private static final Pattern SERVER =
      Pattern.compile("^//[^/]*[:@]|://|^[^/\\\\:]+:(?![/\\\\]).*@");

  private final FileSystem fileSystem;
  private final String home;

  LocalPaths(FileSystem fileSystem, String home) {
    this.fileSystem = fileSystem;
    this.home = home;
  }

  /** The path without quotes around it, a {@code file:} before it, or "~" for the home folder. */
  String expand(String typed) {
    Matcher quoted = QUOTED.matcher(typed);
    String text = quoted.matches() ? quoted.group(2) : typed;
    Matcher uri = FILE_URI.matcher(text);
    if (uri.matches()) {
      text = PercentCoding.decode(uri.group(1));
    }
    if (text.equals("~")
        || text.startsWith("~/")
        || text.startsWith("~" + fileSystem.getSeparator())) {
      return home + text.substring(1);
    }
    if (fileSystem.getSeparator().equals("/") && WINDOWS.matcher(text).lookingAt()) {
      throw CANNOT_CONNECT.error(
          "\"" + text + "\" is a Windows path, and this system is not Windows.");
    }
    return text;
  }

  /** The absolute path of a catalog file, from its expanded text. */
  Path catalogFile(String text) {
    if (text.isEmpty()) {
      throw CANNOT_CONNECT.error(
          "The URL names no catalog file, as jdbc:ducklake:sqlite:sales.sqlite does.");
    }
    if (text.regionMatches(true, 0, ":memory:", 0, ":memory:".length())) {
      throw UNSUPPORTED.error(
          "A :memory: catalog is not supported, because a lake's data is in files. Use a file in a"
              + " temporary folder, or jdbc:ducklake: alone for SQL without a lake.");
    }
    if (SERVER.matcher(text).find()) {
      throw CANNOT_CONNECT.error(
          "The URL names a server where a catalog file belongs. For PostgreSQL, write jdbc:ducklake:postgresql://host:5432/database");
    }
    return absolute(text);
  }

  Path absolute(String text) {
    try {
      return fileSystem.getPath(text).toAbsolutePath();
    } catch (InvalidPathException e) {
      String advice =
          e.getReason().contains("unmappable")
              ? " Start Java in a UTF-8 locale, as with LC_ALL=C.UTF-8."
              : "";
      throw CANNOT_CONNECT.error(
          "\"" + text + "\" is not a valid path: " + e.getReason() + "." + advice, e);
    }
  }
}
