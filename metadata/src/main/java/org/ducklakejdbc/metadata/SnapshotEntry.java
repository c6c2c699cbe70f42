package org.ducklakejdbc.metadata;

import java.util.List;

/** A snapshot with what it changed and what its author said about it. */
public record SnapshotEntry(Snapshot snapshot, List<ChangeToken> changes, CommitNote note) {}
