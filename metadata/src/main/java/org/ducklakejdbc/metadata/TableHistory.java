package org.ducklakejdbc.metadata;

import java.util.List;

/**
 * What the catalog knows of a table's past, read at one moment.
 *
 * @param readAt the latest snapshot then
 */
public record TableHistory(long readAt, List<FileHistory> files, List<InlinedHistory> inlined) {}
