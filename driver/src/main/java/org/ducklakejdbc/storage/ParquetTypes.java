package org.ducklakejdbc.storage;

import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.ducklakejdbc.metadata.ColumnType;
import org.ducklakejdbc.metadata.TypeKind;
import org.jspecify.annotations.Nullable;

/** The types of a Parquet file's leaves, as a lake would name them. */
final class ParquetTypes {
  private static final int WIDEST_DECIMAL = 38;

  private ParquetTypes() {}

  static LogicalType logical(SchemaElement element) {
    return element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
  }

  /**
   * The type that the engine surely reads a leaf as. Only the common ones, whose cast is worth
   * saving.
   */
  static @Nullable ColumnType certain(SchemaElement element) {
    ColumnType type = declared(element);
    return type == null
        ? null
        : switch (type.kind()) {
          case NULL, BOOLEAN, INT8, INT16, INT32, INT64, DECIMAL, DATE, FLOAT64 -> type;
          case FLOAT32 -> element.getType() == Type.FLOAT ? type : null;
          case VARCHAR -> element.getConverted_type() == ConvertedType.UTF8 ? type : null;
          case TIMESTAMP, TIMESTAMPTZ ->
              element.isSetLogicalType() && fractionDigits(element) == 6 ? type : null;
          default -> null;
        };
  }

  /** Null if a lake has no such type. */
  static @Nullable ColumnType declared(SchemaElement element) {
    LogicalType logical = logical(element);
    if (logical.isSetDECIMAL()) {
      return decimal(logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale());
    } else if (element.getConverted_type() == ConvertedType.DECIMAL) {
      return decimal(element.getPrecision(), element.getScale());
    }
    TypeKind kind =
        element.isSetLogicalType()
            ? ofLogical(logical)
            : element.isSetConverted_type()
                ? ofConverted(element.getConverted_type())
                : element.isSetType() ? ofPhysical(element.getType()) : null;
    return kind == null ? null : ColumnType.of(kind);
  }

  /** The digits of a second that the integer of a time or timestamp counts. */
  static int fractionDigits(SchemaElement element) {
    LogicalType logical = logical(element);
    if (logical.isSetTIME() || logical.isSetTIMESTAMP()) {
      TimeUnit unit =
          logical.isSetTIME() ? logical.getTIME().getUnit() : logical.getTIMESTAMP().getUnit();
      return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : 9;
    }
    ConvertedType converted = element.getConverted_type();
    return converted == ConvertedType.TIME_MILLIS || converted == ConvertedType.TIMESTAMP_MILLIS
        ? 3
        : 6;
  }

  private static @Nullable ColumnType decimal(int precision, int scale) {
    return precision <= WIDEST_DECIMAL && scale >= 0 && scale <= precision
        ? ColumnType.decimal(precision, scale)
        : null;
  }

  private static @Nullable TypeKind ofLogical(LogicalType logical) {
    // None is set if the type is newer than our Parquet library.
    return !logical.isSet()
        ? null
        : switch (logical.getSetField()) {
          case STRING, ENUM -> TypeKind.VARCHAR;
          case INTEGER -> integer(logical.getINTEGER());
          case FLOAT16 -> TypeKind.FLOAT32;
          case DATE -> TypeKind.DATE;
          case TIME ->
              logical.getTIME().isIsAdjustedToUTC()
                  ? TypeKind.TIMETZ
                  : logical.getTIME().getUnit().isSetNANOS() ? TypeKind.TIME_NS : TypeKind.TIME;
          case TIMESTAMP -> timestamp(logical.getTIMESTAMP());
          case JSON -> TypeKind.JSON;
          case BSON -> TypeKind.BLOB;
          case UUID -> TypeKind.UUID;
          case VARIANT -> TypeKind.VARIANT;
          case GEOMETRY, GEOGRAPHY -> TypeKind.GEOMETRY;
          case UNKNOWN -> TypeKind.NULL;
          default -> null;
        };
  }

  private static @Nullable TypeKind integer(IntType type) {
    return switch (type.getBitWidth()) {
      case 8, 16, 32, 64 ->
          TypeKind.valueOf((type.isIsSigned() ? "INT" : "UINT") + type.getBitWidth());
      default -> null;
    };
  }

  private static TypeKind timestamp(TimestampType type) {
    if (type.isIsAdjustedToUTC()) {
      return type.getUnit().isSetNANOS() ? TypeKind.TIMESTAMPTZ_NS : TypeKind.TIMESTAMPTZ;
    }
    return type.getUnit().isSetNANOS() ? TypeKind.TIMESTAMP_NS : TypeKind.TIMESTAMP;
  }

  private static @Nullable TypeKind ofConverted(ConvertedType converted) {
    return switch (converted) {
      case UTF8, ENUM -> TypeKind.VARCHAR;
      case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
          TypeKind.valueOf(converted.name().replace("_", ""));
      case DATE -> TypeKind.DATE;
      case TIME_MILLIS, TIME_MICROS -> TypeKind.TIME;
      case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> TypeKind.TIMESTAMP;
      case INTERVAL -> TypeKind.INTERVAL;
      case JSON -> TypeKind.JSON;
      case BSON -> TypeKind.BLOB;
      default -> null;
    };
  }

  private static TypeKind ofPhysical(Type type) {
    return switch (type) {
      case BOOLEAN -> TypeKind.BOOLEAN;
      case INT32 -> TypeKind.INT32;
      case INT64 -> TypeKind.INT64;
      case INT96 -> TypeKind.TIMESTAMP;
      case FLOAT -> TypeKind.FLOAT32;
      case DOUBLE -> TypeKind.FLOAT64;
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> TypeKind.BLOB;
    };
  }
}
