/** The embedded DuckDB: its life, its statements, its results and the data lent to it. */
@NullMarked
package org.ducklakejdbc.engine;

import org.jspecify.annotations.NullMarked;
