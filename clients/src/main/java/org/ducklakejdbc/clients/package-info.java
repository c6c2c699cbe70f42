/** Other programs, run on the self-contained jar as their users would run them. */
@NullMarked
package org.ducklakejdbc.clients;

import org.jspecify.annotations.NullMarked;
