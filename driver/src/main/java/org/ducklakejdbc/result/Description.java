package org.ducklakejdbc.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a statement before it runs.
 *
 * @param columns empty if it gives no rows
 * @param parameters null where the statement does not decide a parameter's type
 */
public record Description(
    List<ResultColumn> columns, List<@Nullable SqlType> parameters, Origins origins) {
  public Description(List<ResultColumn> columns, List<@Nullable SqlType> parameters) {
    this(columns, parameters, Origins.UNKNOWN);
  }
}
