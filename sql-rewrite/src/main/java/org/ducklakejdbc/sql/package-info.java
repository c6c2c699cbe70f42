/** Turns SQL text into statements, telling those that concern the lake from the engine's own. */
@NullMarked
package org.ducklakejdbc.sql;

import org.jspecify.annotations.NullMarked;
