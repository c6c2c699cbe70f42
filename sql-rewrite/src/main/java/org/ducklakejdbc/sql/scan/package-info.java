/** The one function that turns a table at a snapshot into SQL for the engine. */
@NullMarked
package org.ducklakejdbc.sql.scan;

import org.jspecify.annotations.NullMarked;
