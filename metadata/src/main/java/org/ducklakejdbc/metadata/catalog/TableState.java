package org.ducklakejdbc.metadata.catalog;

import org.ducklakejdbc.metadata.TableContents;
import org.ducklakejdbc.metadata.prune.FilePruner;

/** A table's contents at one snapshot, and the index that skips its files. */
public record TableState(TableContents contents, FilePruner pruner) {}
