package org.ducklakejdbc.examples.jdbi;

import java.util.List;
import java.util.UUID;
import org.jdbi.v3.sqlobject.config.RegisterConstructorMapper;
import org.jdbi.v3.sqlobject.customizer.BindMethods;
import org.jdbi.v3.sqlobject.statement.GetGeneratedKeys;
import org.jdbi.v3.sqlobject.statement.SqlBatch;
import org.jdbi.v3.sqlobject.statement.SqlQuery;
import org.jdbi.v3.sqlobject.statement.SqlUpdate;
import org.jdbi.v3.sqlobject.transaction.Transaction;

/** The SQL object. */
@RegisterConstructorMapper(Reading.class)
public interface Readings {
  @SqlUpdate(
      """
      CREATE OR REPLACE TABLE reading (
        id UUID DEFAULT uuid(), sensor VARCHAR NOT NULL, taken TIMESTAMP NOT NULL, celsius DOUBLE)
      """)
  void createTable();

  @SqlBatch("INSERT INTO reading (sensor, taken, celsius) VALUES (:sensor, :taken, :celsius)")
  @GetGeneratedKeys("id")
  List<UUID> add(@BindMethods List<Reading> readings);

  @SqlQuery("SELECT sensor, taken, celsius FROM reading WHERE id = :id")
  Reading find(UUID id);

  @SqlUpdate("UPDATE reading SET celsius = celsius + :offset WHERE sensor = :sensor")
  int shift(String sensor, double offset);

  @SqlUpdate("DELETE FROM reading WHERE celsius IS NULL")
  int deleteBlanks();

  /** Both changes become one snapshot. */
  @Transaction
  default void calibrate(String sensor, double offset) {
    deleteBlanks();
    shift(sensor, offset);
  }

  @SqlQuery("SELECT max(snapshot_id) FROM snapshots()")
  long snapshot();

  @SqlQuery("SELECT avg(celsius) FROM reading AT (VERSION => :snapshot) WHERE sensor = :sensor")
  double average(String sensor, long snapshot);
}
