package org.ducklakejdbc.examples.jdbi;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.sqlobject.SqlObjectPlugin;

/** Its one argument is the lake's URL. */
public final class JdbiExample {
  private JdbiExample() {}

  public static void main(String[] arguments) {
    Jdbi jdbi = Jdbi.create(arguments[0]).installPlugin(new SqlObjectPlugin());
    try (Handle handle = jdbi.open()) {
      Readings readings = handle.attach(Readings.class);
      readings.createTable();

      LocalDateTime start = LocalDateTime.of(2026, 1, 1, 0, 0);
      List<Reading> batch = new ArrayList<>();
      for (int minute = 0; minute < 1000; minute++) {
        batch.add(new Reading("roof", start.plusMinutes(minute), 10.0 + minute % 5));
      }
      batch.add(new Reading("cellar", start, null));
      List<UUID> ids = readings.add(batch);
      System.out.println("Added " + ids.size() + ", such as " + readings.find(ids.get(61)));

      long loaded = readings.snapshot();
      readings.calibrate("roof", -0.5);
      System.out.println("Average now: " + readings.average("roof", readings.snapshot()));
      System.out.println("Average as loaded: " + readings.average("roof", loaded));
    }
  }
}
