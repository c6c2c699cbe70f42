/** Says what the names in a session's statements stand for, and runs those on the engine. */
@NullMarked
package org.ducklakejdbc.query;

import org.jspecify.annotations.NullMarked;
