package org.ducklakejdbc.write;

import java.util.UUID;

/** Version 7 UUIDs, which sort by time, as the format names its objects and files. */
final class Uuids {
  private Uuids() {}

  static UUID next() {
    UUID random = UUID.randomUUID();
    return new UUID(
        System.currentTimeMillis() << 16 | 0x7000 | (random.getMostSignificantBits() & 0xFFF),
        random.getLeastSignificantBits());
  }
}
