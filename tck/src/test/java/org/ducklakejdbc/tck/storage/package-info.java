/** Encrypted lakes, and what is fetched and kept of remote ones. */
@NullMarked
package org.ducklakejdbc.tck.storage;

import org.jspecify.annotations.NullMarked;
