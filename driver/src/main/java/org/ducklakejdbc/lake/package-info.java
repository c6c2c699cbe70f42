/** Open lakes, which connections share, and what one transaction sees of a lake. */
@NullMarked
package org.ducklakejdbc.lake;

import org.jspecify.annotations.NullMarked;
