package org.ducklakejdbc.engine;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.result.Rows;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** An engine for each test class and a connection, in UTC, for each test. */
public abstract class EngineFixture {
  protected static Engine engine;
  protected EngineConnection connection;

  @BeforeAll
  static void startEngine() {
    engine = Engine.start(Map.of("TimeZone", "UTC", "threads", "3"));
  }

  @AfterAll
  static void closeEngine() {
    engine.close();
  }

  @BeforeEach
  void connect() {
    connection = engine.connect();
  }

  @AfterEach
  void disconnect() {
    connection.close();
  }

  protected Rows query(String sql, Object... parameters) {
    return connection.query(sql, Arrays.asList(parameters));
  }

  /** The first column as text. */
  protected List<String> texts(String sql, Object... parameters) {
    try (Rows rows = query(sql, parameters)) {
      List<String> texts = new ArrayList<>();
      while (rows.next()) {
        texts.add(rows.text(0));
      }
      return texts;
    }
  }

  protected String text(String sql, Object... parameters) {
    return texts(sql, parameters).get(0);
  }

  protected static LakeException failure(ThrowingCallable call) {
    return catchThrowableOfType(LakeException.class, call);
  }
}
