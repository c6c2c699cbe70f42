/** JDBC's escape syntax, turned into DuckDB's SQL before anything else reads a statement. */
@NullMarked
package org.ducklakejdbc.sql.escape;

import org.jspecify.annotations.NullMarked;
