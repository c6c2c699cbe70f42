/** Plays a checkout of the reference's sqllogictest files through the driver. */
@NullMarked
package org.ducklakejdbc.tck.suite;

import org.jspecify.annotations.NullMarked;
