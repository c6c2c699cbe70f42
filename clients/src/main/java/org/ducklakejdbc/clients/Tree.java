package org.ducklakejdbc.clients;

import java.net.URI;
import java.nio.file.Path;

/** Where things are in this repository, once it is built. */
public final class Tree {
  // This code is in clients/target, as a folder or a jar.
  public static final Path ROOT = locationOf(Tree.class).resolve("../../..").normalize();
  public static final Path DRIVER_JAR = ROOT.resolve("driver/target/ducklake-jdbc-all.jar");

  private Tree() {}

  static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
