/**
 * Copies of often scanned tables in the engine's own format. Data files never change, so a copy is
 * right for any snapshot that has its files; newer files and deletes are read beside it.
 */
@NullMarked
package org.ducklakejdbc.hot;

import org.jspecify.annotations.NullMarked;
