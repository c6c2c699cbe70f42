/** The forward-only ResultSet, for query results and metadata alike. */
@NullMarked
package org.ducklakejdbc.jdbc.resultset;

import org.jspecify.annotations.NullMarked;
