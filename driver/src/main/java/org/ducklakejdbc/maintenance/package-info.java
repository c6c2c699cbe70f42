/** The lake's procedures: those that keep it healthy, add existing files, and set its options. */
@NullMarked
package org.ducklakejdbc.maintenance;

import org.jspecify.annotations.NullMarked;
