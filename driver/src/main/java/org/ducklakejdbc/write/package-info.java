/**
 * Carries out statements that change a lake: writes their files, and adds their changes to a
 * transaction.
 */
@NullMarked
package org.ducklakejdbc.write;

import org.jspecify.annotations.NullMarked;
