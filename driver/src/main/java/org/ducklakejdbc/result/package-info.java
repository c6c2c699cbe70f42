/**
 * What statements give back: rows, their types and their values, apart from JDBC and the engine.
 */
@NullMarked
package org.ducklakejdbc.result;

import org.jspecify.annotations.NullMarked;
