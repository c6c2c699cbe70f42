/** Turns INSERT, UPDATE, DELETE and MERGE into queries for the rows that they affect. */
@NullMarked
package org.ducklakejdbc.sql.change;

import org.jspecify.annotations.NullMarked;
