package org.ducklakejdbc.write;

import java.util.concurrent.atomic.AtomicLong;
import org.ducklakejdbc.engine.EngineConnection;
import org.ducklakejdbc.query.QueryRunner;
import org.ducklakejdbc.sql.query.Query;

/**
 * A temporary table of the engine, for rows that must be computed once and read several times. It
 * spills to disk.
 */
record Stage(EngineConnection engine, String name) implements AutoCloseable {
  private static final AtomicLong COUNT = new AtomicLong();

  static Stage of(QueryRunner runner, String query) {
    Stage stage =
        new Stage(
            runner.workspace().engine(), "temp.main.__ducklake_stage_" + COUNT.incrementAndGet());
    runner.runInside(
        Query.parse(query), sql -> "CREATE TEMP TABLE " + stage.name + " AS FROM (" + sql + ")");
    return stage;
  }

  @Override
  public void close() {
    engine.execute("DROP TABLE " + name);
  }
}
