package org.ducklakejdbc.listing;

/** A schema. A nested one has a dotted name. */
public record SchemaInfo(String catalog, String name) {}
