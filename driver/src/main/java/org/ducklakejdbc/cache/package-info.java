/**
 * Local copies of what queries need of remote files, which the engine cannot read itself. A copy is
 * complete before it has its name, and never changes.
 */
@NullMarked
package org.ducklakejdbc.cache;

import org.jspecify.annotations.NullMarked;
