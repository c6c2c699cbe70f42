/** Finds what a statement refers to, and splices the lake's tables into its text. */
@NullMarked
package org.ducklakejdbc.sql.query;

import org.jspecify.annotations.NullMarked;
