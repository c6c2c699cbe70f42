/** JDBC's account of the database: what it can do, and what is in it. */
@NullMarked
package org.ducklakejdbc.jdbc.metadata;

import org.jspecify.annotations.NullMarked;
