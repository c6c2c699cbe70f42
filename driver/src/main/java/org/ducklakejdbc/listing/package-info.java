/** Lists what a connection can see, for JDBC's metadata and for DuckDB's system tables. */
@NullMarked
package org.ducklakejdbc.listing;

import org.jspecify.annotations.NullMarked;
