package org.ducklakejdbc.metadata;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The bucket transform: Murmur3, x86, 32 bits, seed 0. */
public final class Buckets {
  private Buckets() {}

  public static int hash(long value) {
    return hash(
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array());
  }

  public static int hash(byte[] value) {
    ByteBuffer bytes = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN);
    int hash = 0;
    while (bytes.remaining() >= Integer.BYTES) {
      hash = Integer.rotateLeft(hash ^ scramble(bytes.getInt()), 13) * 5 + 0xE6546B64;
    }
    int tail = 0;
    for (int shift = 0; bytes.hasRemaining(); shift += Byte.SIZE) {
      tail |= Byte.toUnsignedInt(bytes.get()) << shift;
    }
    hash ^= scramble(tail) ^ value.length;
    hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
    hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
    return hash ^ (hash >>> 16);
  }

  private static int scramble(int block) {
    return Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
  }

  public static int bucket(int hash, int count) {
    return (hash & Integer.MAX_VALUE) % count;
  }
}
