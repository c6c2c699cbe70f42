package org.ducklakejdbc.result;

/** A column of a result. */
public record ResultColumn(String name, SqlType type) {}
