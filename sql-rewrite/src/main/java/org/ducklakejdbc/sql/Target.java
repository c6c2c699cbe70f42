package org.ducklakejdbc.sql;

import java.util.List;

/** The object that a statement creates or changes. */
public record Target(Kind kind, List<String> name, Existence existence) {
  /** The namespace of the name. */
  public enum Kind {
    SCHEMA,
    RELATION,
    MACRO,
    /** A sequence, a type or anything else that no lake has. */
    OTHER
  }

  /** Whether the object exists before the statement. */
  public enum Existence {
    EXISTING,
    NEW,
    NEW_TEMPORARY
  }

  public String simpleName() {
    return name.get(name.size() - 1);
  }

  public List<String> qualifier() {
    return name.subList(0, name.size() - 1);
  }
}
