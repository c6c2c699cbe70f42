/** JDBI on a lake: a SQL object, batches, a transaction and time travel. */
@NullMarked
package org.ducklakejdbc.examples.jdbi;

import org.jspecify.annotations.NullMarked;
