/** Gives the same SQL to lake tables and to plain DuckDB tables, and allows no difference. */
@NullMarked
package org.ducklakejdbc.tck.differential;

import org.jspecify.annotations.NullMarked;
