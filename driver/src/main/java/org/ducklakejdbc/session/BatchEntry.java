package org.ducklakejdbc.session;

import java.util.List;
import org.ducklakejdbc.sql.Command;
import org.jspecify.annotations.Nullable;

/** One statement of a batch, with its parameter values. */
public record BatchEntry(Command command, List<@Nullable Object> parameters) {}
