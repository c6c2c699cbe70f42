package org.ducklakejdbc.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.FileCryptoMetaData;
import org.apache.parquet.format.Util;
import org.ducklakejdbc.metadata.EncryptionKey;
import org.ducklakejdbc.metadata.LakeException.Kind;

/**
 * Parquet's encrypted modules: a little-endian length, a nonce, the AES-GCM ciphertext and its tag.
 */
record ModuleCipher(EncryptionKey key, FileCryptoMetaData description) {
  static final int LENGTH_BYTES = 4;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BYTES = 16;
  private static final int HEAD_BYTES = LENGTH_BYTES + NONCE_BYTES;
  static final int OVERHEAD = HEAD_BYTES + TAG_BYTES;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** For a new file. DuckDB reads only modules without additional authenticated data. */
  static ModuleCipher forNewFile(EncryptionKey key, Optional<String> owner) {
    FileCryptoMetaData description =
        new FileCryptoMetaData(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1()));
    owner.ifPresent(mark -> description.setKey_metadata(mark.getBytes(UTF_8)));
    return new ModuleCipher(key, description);
  }

  static ModuleCipher described(EncryptionKey key, FileCryptoMetaData description)
      throws GeneralSecurityException {
    if (!description.getEncryption_algorithm().isSetAES_GCM_V1()) {
      throw new GeneralSecurityException("DuckDB reads no other algorithm");
    }
    return new ModuleCipher(key, description);
  }

  byte[] descriptionBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileCryptoMetaData(description, bytes);
    return bytes.toByteArray();
  }

  byte[] seal(byte[] clear) {
    return seal(clear, new byte[0]);
  }

  byte[] sealFooter(byte[] clear) {
    return seal(clear, footerContext());
  }

  private byte[] seal(byte[] clear, byte[] context) {
    byte[] nonce = new byte[NONCE_BYTES];
    RANDOM.nextBytes(nonce);
    byte[] module = new byte[OVERHEAD + clear.length];
    ByteBuffer.wrap(module)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(module.length - LENGTH_BYTES)
        .put(nonce);
    try {
      cipher(Cipher.ENCRYPT_MODE, module, context)
          .doFinal(clear, 0, clear.length, module, HEAD_BYTES);
    } catch (GeneralSecurityException unavailable) {
      throw Kind.INTERNAL.error(
          "This JVM cannot encrypt with AES-GCM: " + unavailable, unavailable);
    }
    return module;
  }

  byte[] open(byte[] module) throws GeneralSecurityException {
    return open(module, new byte[0]);
  }

  byte[] openFooter(byte[] module) throws GeneralSecurityException {
    return open(module, footerContext());
  }

  boolean hasContext() {
    return footerContext().length > 0;
  }

  private byte[] open(byte[] module, byte[] context) throws GeneralSecurityException {
    if (module.length < OVERHEAD
        || ByteBuffer.wrap(module).order(ByteOrder.LITTLE_ENDIAN).getInt()
            != module.length - LENGTH_BYTES) {
      throw new GeneralSecurityException("The module has the wrong length");
    }
    return cipher(Cipher.DECRYPT_MODE, module, context)
        .doFinal(module, HEAD_BYTES, module.length - HEAD_BYTES);
  }

  /** A file that has an id authenticates its footer with that and a zero. */
  private byte[] footerContext() {
    EncryptionAlgorithm algorithm = description.getEncryption_algorithm();
    byte[] id = algorithm.getAES_GCM_V1().getAad_file_unique();
    return id == null || id.length == 0 ? new byte[0] : Arrays.copyOf(id, id.length + 1);
  }

  private Cipher cipher(int mode, byte[] module, byte[] context) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode,
        new SecretKeySpec(key.bytes(), "AES"),
        new GCMParameterSpec(TAG_BYTES * Byte.SIZE, module, LENGTH_BYTES, NONCE_BYTES));
    cipher.updateAAD(context);
    return cipher;
  }
}
