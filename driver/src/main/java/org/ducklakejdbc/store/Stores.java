package org.ducklakejdbc.store;

/** Finds the store of a path, with the credentials that one session has for it. */
public interface Stores {
  Store of(String path);
}
