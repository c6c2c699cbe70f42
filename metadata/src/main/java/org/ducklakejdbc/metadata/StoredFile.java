package org.ducklakejdbc.metadata;

import org.jspecify.annotations.Nullable;

/** Where a data or delete file is, and what the catalog says of its bytes. */
public record StoredFile(
    StoredPath path, @Nullable Long size, @Nullable Long footerSize, @Nullable EncryptionKey key) {}
