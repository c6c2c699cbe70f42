package org.ducklakejdbc.result;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Predicate;

/** Numbers as DuckDB prints them. */
final class NumberText {
  private static final List<RoundingMode> NEAREST_FIRST =
      List.of(RoundingMode.HALF_EVEN, RoundingMode.UP);

  private NumberText() {}

  static String of(BigDecimal value, SqlType type) {
    String text = value.toPlainString();
    // A decimal with no room for a whole part is printed without one.
    boolean onlyFraction = type.scale() > 0 && type.scale() == type.precision();
    return onlyFraction ? text.replace("0.", ".") : text;
  }

  static String of(double value) {
    if (value == 0 || !Double.isFinite(value)) {
      return special(value);
    }
    int safeDigits = Math.abs(value) < Double.MIN_NORMAL ? 0 : 15;
    Predicate<BigDecimal> same = digits -> Double.parseDouble(digits.toString()) == value;
    return layOut(shortest(value, Double.toString(value), safeDigits, same));
  }

  static String of(float value) {
    if (value == 0 || !Float.isFinite(value)) {
      return special(value);
    }
    int safeDigits = Math.abs(value) < Float.MIN_NORMAL ? 0 : 6;
    Predicate<BigDecimal> same = digits -> Float.parseFloat(digits.toString()) == value;
    return layOut(shortest(value, Float.toString(value), safeDigits, same));
  }

  private static String special(double value) {
    String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
    return sign + (value == 0 ? "0.0" : Double.isNaN(value) ? "nan" : "inf");
  }

  /**
   * The fewest digits that read back as the value. Before Java 19 the JDK sometimes prints more,
   * but it cannot when it prints no more than the type always preserves.
   */
  private static BigDecimal shortest(
      double value, String javaText, int safeDigits, Predicate<BigDecimal> readsBack) {
    BigDecimal printed = new BigDecimal(javaText).stripTrailingZeros();
    if (printed.precision() <= safeDigits) {
      return printed;
    }
    BigDecimal exact = new BigDecimal(value);
    for (int digits = Math.max(1, safeDigits); ; digits++) {
      for (RoundingMode mode : NEAREST_FIRST) {
        BigDecimal rounded = exact.round(new MathContext(digits, mode));
        if (readsBack.test(rounded)) {
          return rounded.stripTrailingZeros();
        }
      }
    }
  }

  private static String layOut(BigDecimal number) {
    int exponent = number.precision() - number.scale() - 1;
    if (exponent >= -4 && exponent < 16) {
      return number.toPlainString() + (number.scale() > 0 ? "" : ".0");
    }
    return number.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }
}
