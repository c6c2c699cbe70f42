/** Times everyday work through each client, on this driver, DuckDB's own and the peer. */
@NullMarked
package org.ducklakejdbc.clients.benchmark;

import org.jspecify.annotations.NullMarked;
