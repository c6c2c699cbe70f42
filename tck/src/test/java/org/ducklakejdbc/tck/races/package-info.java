/** Transactions that meet each other, other clients, and failures of the disk or the network. */
@NullMarked
package org.ducklakejdbc.tck.races;

import org.jspecify.annotations.NullMarked;
