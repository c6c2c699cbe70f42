package org.ducklakejdbc.result;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Turns a geometry's well-known binary form into the well-known text that DuckDB prints. */
final class GeometryText {
  private static final List<String> SHAPES =
      List.of(
          "POINT",
          "LINESTRING",
          "POLYGON",
          "MULTIPOINT",
          "MULTILINESTRING",
          "MULTIPOLYGON",
          "GEOMETRYCOLLECTION");
  private static final List<String> DIMENSIONS = List.of(" ", " Z ", " M ", " ZM ");
  private static final String EMPTY = "EMPTY";

  private final ByteBuffer bytes;

  private GeometryText(byte[] binary) {
    bytes = ByteBuffer.wrap(binary);
  }

  static String of(byte[] binary) {
    return new GeometryText(binary).geometry(true);
  }

  private String geometry(boolean named) {
    bytes.order(bytes.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    int code = bytes.getInt();
    String shape = SHAPES.get(code % 1000 - 1);
    int axes = 2 + Integer.bitCount(code / 1000);
    String body =
        switch (shape) {
          case "POINT" -> point(axes, named);
          case "LINESTRING" -> several(() -> vertex(axes));
          case "POLYGON" -> several(() -> several(() -> vertex(axes)));
          default -> several(() -> geometry(shape.equals("GEOMETRYCOLLECTION")));
        };
    return named ? shape + DIMENSIONS.get(code / 1000) + body : body;
  }

  private String point(int axes, boolean bracketed) {
    String vertex = vertex(axes);
    if (vertex.replace("nan", "").isBlank()) {
      return EMPTY;
    }
    return bracketed ? "(" + vertex + ")" : vertex;
  }

  private String several(Supplier<String> part) {
    StringJoiner parts = new StringJoiner(", ", "(", ")").setEmptyValue(EMPTY);
    for (int left = bytes.getInt(); left > 0; left--) {
      parts.add(part.get());
    }
    return parts.toString();
  }

  private String vertex(int axes) {
    StringJoiner coordinates = new StringJoiner(" ");
    for (int axis = 0; axis < axes; axis++) {
      String number = NumberText.of(bytes.getDouble());
      coordinates.add(number.endsWith(".0") ? number.substring(0, number.length() - 2) : number);
    }
    return coordinates.toString();
  }
}
