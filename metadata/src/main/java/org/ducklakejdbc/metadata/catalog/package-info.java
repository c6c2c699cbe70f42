/** Reads a lake's catalog database, keeps its state in memory, and commits to it. */
@NullMarked
package org.ducklakejdbc.metadata.catalog;

import org.jspecify.annotations.NullMarked;
