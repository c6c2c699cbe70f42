package org.ducklakejdbc.tck.benchmark;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.ducklakejdbc.tck.harness.Lake;
import org.ducklakejdbc.tck.harness.Reference;
import org.jspecify.annotations.Nullable;

/**
 * A lake as one contender reaches it.
 *
 * @param peer null for this driver
 */
public record Site(Lake lake, @Nullable Reference peer, WriteWorkload.Connector connector) {
  static Site ours(Lake lake, List<String> options) {
    return new Site(lake, null, () -> lake.connect(options.toArray(String[]::new)));
  }

  /** All its connections share one instance of the peer, which starts with the first. */
  static Site of(Reference peer, Lake lake) {
    List<Connection> first = new ArrayList<>();
    return new Site(
        lake,
        peer,
        () -> {
          if (first.isEmpty()) {
            first.add(peer.connect(lake));
            return first.get(0);
          }
          return lake.own(Reference.another(first.get(0)));
        });
  }

  Connection connect() throws SQLException {
    return connector.connect();
  }
}
