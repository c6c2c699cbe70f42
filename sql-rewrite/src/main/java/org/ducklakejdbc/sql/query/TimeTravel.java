package org.ducklakejdbc.sql.query;

/** An {@code AT (VERSION => …)} or {@code AT (TIMESTAMP => …)} clause. */
public record TimeTravel(boolean byVersion, Expression value) {}
