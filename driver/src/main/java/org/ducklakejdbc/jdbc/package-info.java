/** Connections and statements: the rules of JDBC, as a thin layer over a session. */
@NullMarked
package org.ducklakejdbc.jdbc;

import org.jspecify.annotations.NullMarked;
