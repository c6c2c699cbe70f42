/** The DuckLake format as immutable values: snapshots, tables, columns, files and changes. */
@NullMarked
package org.ducklakejdbc.metadata;

import org.jspecify.annotations.NullMarked;
