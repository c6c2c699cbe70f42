/** DuckDB's SQL as tokens that know their place in the user's text. */
@NullMarked
package org.ducklakejdbc.sql.token;

import org.jspecify.annotations.NullMarked;
