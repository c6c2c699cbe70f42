/** Times the driver beside the bare engine and, if given, DuckDB's own ducklake extension. */
@NullMarked
package org.ducklakejdbc.tck.benchmark;

import org.jspecify.annotations.NullMarked;
