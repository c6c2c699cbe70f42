/** The two ways in: {@link DuckLakeDriver} and {@link DuckLakeDataSource}. */
@NullMarked
package org.ducklakejdbc;

import org.jspecify.annotations.NullMarked;
