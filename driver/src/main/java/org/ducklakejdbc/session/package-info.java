/** One connection's state, and the path of each statement to the lake or the engine. */
@NullMarked
package org.ducklakejdbc.session;

import org.jspecify.annotations.NullMarked;
