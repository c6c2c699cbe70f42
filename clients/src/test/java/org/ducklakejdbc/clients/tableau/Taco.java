package org.ducklakejdbc.clients.tableau;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.ducklakejdbc.clients.Tree;
import org.ducklakejdbc.clients.Xml;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;

/** The packed connector, read from its manifest onwards as Tableau does. */
final class Taco {
  static final Path GENERIC = Tree.ROOT.resolve("bi-configs/tableau/generic");

  private Taco() {}

  static String read(String entry) {
    try (FileSystem taco =
        FileSystems.newFileSystem(Tree.ROOT.resolve("bi-configs/target/ducklake.taco"))) {
      return Files.readString(taco.getPath(entry));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Xml manifest() {
    return Xml.parse(read("manifest.xml"));
  }

  /** The file that this element of the manifest names. */
  static Xml part(String element) {
    return Xml.parse(read(manifest().first(element).get("file")));
  }

  /** What the resolver's scripts make of the dialog. */
  record Login(String url, Properties properties) {
    Connection connect() throws SQLException {
      return DriverManager.getConnection(url, properties);
    }
  }

  /** Fills in the dialog. Other fields keep their defaults, and only required ones get through. */
  static Login signIn(Map<String, String> typed) {
    Map<String, String> dialog = new HashMap<>();
    part("connection-fields")
        .all("field")
        .forEach(field -> dialog.put(field.get("name"), field.get("default-value")));
    assertThat(dialog.keySet()).containsAll(typed.keySet());
    dialog.putAll(typed);
    dialog
        .keySet()
        .retainAll(part("connection-resolver").all("attr").stream().map(Xml::text).toList());

    Properties properties = new Properties();
    ((Map<?, ?>) run("connection-properties", dialog))
        .forEach((name, value) -> properties.put(name, value.toString()));
    return new Login(((List<?>) run("connection-builder", dialog)).get(0).toString(), properties);
  }

  private static Object run(String step, Map<String, String> dialog) {
    String file = part("connection-resolver").first(step).first("script").get("file");
    try (Context context = Context.enter()) {
      Scriptable scope = context.initSafeStandardObjects();
      Scriptable attributes = context.newObject(scope);
      dialog.forEach((name, value) -> attributes.put(name, attributes, value));
      scope.put("attributes", scope, attributes);
      return context.evaluateString(scope, read(file) + "(attributes)", file, 1, null);
    }
  }
}
