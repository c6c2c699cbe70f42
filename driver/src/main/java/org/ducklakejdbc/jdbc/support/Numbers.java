package org.ducklakejdbc.jdbc.support;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.result.TypedValue;

/** Conversions among numbers, booleans and their text. Fractions are cut off; overflow throws. */
public final class Numbers {
  // Keeps a text such as 1e999999999 from being written out in full.
  private static final int MOST_ZEROS = 100_000;

  private Numbers() {}

  static boolean toBoolean(Object value) {
    if (value instanceof Boolean truth) {
      return truth;
    } else if (value instanceof Number number) {
      return number.doubleValue() != 0;
    }
    return switch (value instanceof String text ? text.strip().toLowerCase(Locale.ROOT) : "") {
      case "true", "t", "yes", "y" -> true;
      case "false", "f", "no", "n" -> false;
      default -> {
        try {
          yield toBigDecimal(value).signum() != 0;
        } catch (LakeException notANumber) {
          throw Conversions.impossible(value, "boolean");
        }
      }
    };
  }

  static long toLong(Object value, int bits) {
    if (value instanceof Long || value instanceof Integer) {
      return narrow(((Number) value).longValue(), bits);
    }
    BigInteger whole = toBigInteger(value);
    if (whole.bitLength() >= bits) {
      throw overflow(value, "an integer of " + bits + " bits");
    }
    return whole.longValue();
  }

  /** The value, if it fits a signed integer of so many bits. */
  public static long narrow(long value, int bits) {
    if (value << -bits >> -bits != value) {
      throw overflow(value, "an integer of " + bits + " bits");
    }
    return value;
  }

  static BigInteger toBigInteger(Object value) {
    // A large double's shortest text is not its value.
    return value instanceof Double number && Double.isFinite(number)
        ? new BigDecimal(number).toBigInteger()
        : toBigDecimal(value).toBigInteger();
  }

  static BigDecimal toBigDecimal(Object value) {
    if (value instanceof BigDecimal number) {
      return number;
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    } else if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (value instanceof Double || value instanceof Float) {
      if (!Double.isFinite(((Number) value).doubleValue())) {
        throw overflow(value, "an exact number");
      }
      return new BigDecimal(TypedValue.of(value).toString());
    } else if (value instanceof Number number) {
      return BigDecimal.valueOf(number.longValue());
    } else if (value instanceof String text) {
      return parse(text);
    }
    throw Conversions.impossible(value, "number");
  }

  private static BigDecimal parse(String text) {
    BigDecimal number;
    try {
      number = new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      throw Conversions.impossible(text, "number");
    }
    if (Math.abs((long) number.scale()) > MOST_ZEROS) {
      throw overflow(text, "an exact number");
    }
    return number;
  }

  static double toDouble(Object value) {
    if (value instanceof Double || value instanceof Float) {
      return ((Number) value).doubleValue();
    }
    return switch (value instanceof String text ? text.strip().toLowerCase(Locale.ROOT) : "") {
      case "nan" -> Double.NaN;
      case "inf", "infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> {
        double number = toBigDecimal(value).doubleValue();
        if (Double.isInfinite(number)) {
          throw overflow(value, "a double");
        }
        yield number;
      }
    };
  }

  static float toFloat(Object value) {
    double number = toDouble(value);
    if (Float.isInfinite((float) number) && Double.isFinite(number)) {
      throw overflow(value, "a float");
    }
    return (float) number;
  }

  private static LakeException overflow(Object value, String target) {
    return Kind.OUT_OF_RANGE.error(Conversions.shown(value) + " does not fit " + target + ".");
  }
}
