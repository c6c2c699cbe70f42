package org.ducklakejdbc.metadata;

/** The positions deleted from one data file, as Parquet or as a deletion vector. */
public record DeleteFile(long id, StoredFile stored, long beginSnapshot, boolean isVector) {}
