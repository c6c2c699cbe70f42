/** The files under a lake's data path: reading their footers, and making them durable. */
@NullMarked
package org.ducklakejdbc.storage;

import org.jspecify.annotations.NullMarked;
