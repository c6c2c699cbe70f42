/** Spark's JDBC source on a lake: parallel writes, and a parallel read at one snapshot. */
@NullMarked
package org.ducklakejdbc.examples.spark;

import org.jspecify.annotations.NullMarked;
