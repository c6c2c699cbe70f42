package org.ducklakejdbc.jdbc.support;

import org.ducklakejdbc.result.TypedValue;

/** An array, struct or map that remembers its SQL value, so that it binds back unchanged. */
interface NestedValue {
  TypedValue typed();
}
