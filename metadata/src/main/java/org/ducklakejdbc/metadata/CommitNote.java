package org.ducklakejdbc.metadata;

import org.jspecify.annotations.Nullable;

/** What the author of a commit said about it. */
public record CommitNote(
    @Nullable String author, @Nullable String message, @Nullable String extraInfo) {
  public static final CommitNote NONE = new CommitNote(null, null, null);
}
