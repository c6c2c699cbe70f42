package org.ducklakejdbc.jdbc.metadata;

import java.sql.SQLException;
import java.util.function.Function;
import org.ducklakejdbc.listing.Listing;

/** Lends what exists now for the length of one question. */
public interface ListingReader {
  <T> T read(Function<Listing, T> question) throws SQLException;
}
