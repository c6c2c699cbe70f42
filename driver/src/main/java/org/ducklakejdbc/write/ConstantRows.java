package org.ducklakejdbc.write;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ducklakejdbc.metadata.Column;
import org.ducklakejdbc.metadata.ColumnDefault;
import org.ducklakejdbc.metadata.ColumnType;
import org.ducklakejdbc.metadata.InlinedRows;
import org.ducklakejdbc.metadata.Table;
import org.ducklakejdbc.metadata.TypeKind;
import org.ducklakejdbc.metadata.prune.Literal;
import org.ducklakejdbc.result.TypedValue;
import org.ducklakejdbc.sql.RowChange;
import org.ducklakejdbc.sql.change.NewValues;
import org.ducklakejdbc.sql.query.Expression;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an INSERT whose values are plain constants and parameters, worked out without the
 * engine.
 */
final class ConstantRows {
  private static final Pattern PARAMETER = Pattern.compile("\\s*\\$\\d+\\s*");
  private static final int MOST_EXACT_DIGITS = 15;

  private ConstantRows() {}

  /**
   * Nothing unless each value is certain to be stored as it is. The engine converts, or refuses,
   * all else.
   */
  static Optional<List<InlinedRows.Row>> of(
      Table table, RowChange.Insert insert, List<@Nullable Object> parameters, int limit) {
    if (!(insert.rows() instanceof RowChange.Rows.Values values)
        || values.rows().size() > limit
        || insert.byName()
        || !insert.subject().with().isEmpty()) {
      return Optional.empty();
    }
    List<Column> targets = NewValues.targets(table, insert.columns());
    List<InlinedRows.Row> rows = new ArrayList<>();
    for (List<@Nullable String> cells : values.rows()) {
      if (cells.size() != targets.size()) {
        return Optional.empty();
      }
      Map<Long, @Nullable String> given = new HashMap<>();
      IntStream.range(0, cells.size()).forEach(i -> given.put(targets.get(i).id(), cells.get(i)));
      List<@Nullable String> texts = new ArrayList<>();
      for (Column column : table.columns()) {
        Literal literal = literal(given.get(column.id()), column, parameters);
        Object value = valueOf(literal, column.type());
        String text = value == null ? null : TypedValue.of(value).toString();
        if (text == null
            ? !(literal instanceof Literal.Null && column.nullable())
            : !FewRows.fitsCatalog(text)) {
          return Optional.empty();
        }
        texts.add(text);
      }
      rows.add(new InlinedRows.Row(InlinedRows.Row.FIRST_PROVISIONAL_ID, -1, texts));
    }
    return Optional.of(rows);
  }

  private static Literal literal(
      @Nullable String cell, Column column, List<@Nullable Object> parameters) {
    if (cell == null) {
      ColumnDefault value = column.defaultValue();
      return value == null
          ? new Literal.Null()
          : value.isExpression() ? new Literal.Unknown() : Literal.of(value.text());
    }
    Expression expression = Expression.of(cell);
    return expression.isLiteral() || PARAMETER.matcher(cell).matches()
        ? expression.literal(parameters)
        : new Literal.Unknown();
  }

  private static @Nullable Object valueOf(Literal literal, ColumnType type) {
    TypeKind kind = type.kind();
    if (literal instanceof Literal.Text text) {
      return kind == TypeKind.VARCHAR ? text.value() : null;
    } else if (literal instanceof Literal.Exact exact) {
      return number(exact.value(), type);
    } else if (literal instanceof Literal.Approximate number) {
      return kind == TypeKind.FLOAT64
          ? (Object) number.value()
          : kind == TypeKind.FLOAT32 && number.singlePrecision()
              ? (Object) (float) number.value()
              : null;
    } else if (literal instanceof Literal.Truth truth) {
      return kind == TypeKind.BOOLEAN ? truth.value() : null;
    } else if (literal instanceof Literal.Id id) {
      return kind == TypeKind.UUID ? id.value() : null;
    } else if (literal instanceof Literal.Timestamp both) {
      return moment(
          both.value().toLocalDateTime(),
          kind == TypeKind.TIMESTAMPTZ ? both.value().getOffset() : null,
          kind);
    }
    return literal instanceof Literal.Moment moment
        ? moment(moment.value().local(), moment.value().offset(), kind)
        : null;
  }

  private static @Nullable Object number(BigDecimal value, ColumnType type) {
    return switch (type.kind()) {
      case INT8, INT16, INT32, INT64 ->
          value.scale() == 0 && value.unscaledValue().bitLength() <= type.kind().valueBits()
              ? value.longValue()
              : null;
      case DECIMAL ->
          value.scale() <= type.scale()
                  && value.precision() - value.scale() <= type.precision() - type.scale()
              ? value.setScale(type.scale()).toPlainString()
              : null;
      case FLOAT64 ->
          value.precision() <= MOST_EXACT_DIGITS
                  && value.scale() >= 0
                  && value.scale() <= MOST_EXACT_DIGITS
              ? value.doubleValue()
              : null;
      default -> null;
    };
  }

  private static @Nullable Object moment(
      LocalDateTime time, @Nullable ZoneOffset offset, TypeKind kind) {
    if (time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      return null;
    } else if (offset != null) {
      return kind == TypeKind.TIMESTAMPTZ ? time.atOffset(offset) : null;
    }
    return kind == TypeKind.TIMESTAMP ? time : kind == TypeKind.DATE ? time.toLocalDate() : null;
  }
}
