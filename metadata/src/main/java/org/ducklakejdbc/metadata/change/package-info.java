/** What a transaction has changed, step by step and in sum, and what it hands to the commit. */
@NullMarked
package org.ducklakejdbc.metadata.change;

import org.jspecify.annotations.NullMarked;
