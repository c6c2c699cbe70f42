/** Decides from statistics and partition values which files cannot hold a matching row. */
@NullMarked
package org.ducklakejdbc.metadata.prune;

import org.jspecify.annotations.NullMarked;
