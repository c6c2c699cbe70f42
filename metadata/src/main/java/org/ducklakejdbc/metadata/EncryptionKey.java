package org.ducklakejdbc.metadata;

import java.security.SecureRandom;
import java.util.Base64;

/** The AES key of one file, as the catalog stores it. Its text is never shown. */
public record EncryptionKey(String base64) {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int NEW_BYTES = 16;

  public static EncryptionKey random() {
    byte[] bytes = new byte[NEW_BYTES];
    RANDOM.nextBytes(bytes);
    return new EncryptionKey(Base64.getEncoder().encodeToString(bytes));
  }

  public byte[] bytes() {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException quotesKey) {
      throw LakeException.Kind.CORRUPT.error(
          "The catalog has an encryption_key that is not Base64");
    }
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
