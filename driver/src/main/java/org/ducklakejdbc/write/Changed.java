package org.ducklakejdbc.write;

import org.ducklakejdbc.result.Rows;
import org.jspecify.annotations.Nullable;

/**
 * What a statement did.
 *
 * @param returned the rows of its RETURNING clause or its generated keys, which the receiver must
 *     close
 */
public record Changed(long count, @Nullable Rows returned) {}
