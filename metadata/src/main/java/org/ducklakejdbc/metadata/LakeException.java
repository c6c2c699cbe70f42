package org.ducklakejdbc.metadata;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Any failure that a user should read about. Its message names the cause and holds no secret. */
public final class LakeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong, and the SQLState that tells clients so. */
  public enum Kind {
    WRONG_PARAMETERS("07001"),
    CANNOT_CONNECT("08001"),
    CLOSED("08003"),
    CONNECTION_LOST("08006"),
    COMMIT_UNKNOWN("08007"),
    TOO_MANY_ROWS("21000"),
    INVALID_DATA("22000"),
    OUT_OF_RANGE("22003"),
    DIVISION_BY_ZERO("22012"),
    CANNOT_CONVERT("22018"),
    INVALID_ARGUMENT("22023"),
    CONSTRAINT_VIOLATED("23000"),
    NULL_NOT_ALLOWED("23502"),
    TRANSACTION_STATE("25000"),
    READ_ONLY("25006"),
    LOGIN_FAILED("28000"),
    STILL_IN_USE("2BP01"),
    NO_SUCH_SAVEPOINT("3B001"),
    NO_SUCH_CATALOG("3D000"),
    NO_SUCH_SCHEMA("3F000"),
    CONFLICT("40001"),
    INVALID_STATEMENT("42000"),
    ACCESS_DENIED("42501"),
    SYNTAX("42601"),
    NO_SUCH_OBJECT("42704"),
    NO_SUCH_FUNCTION("42883"),
    ALREADY_EXISTS("42S01"),
    NO_SUCH_TABLE("42S02"),
    NO_SUCH_COLUMN("42S22"),
    DISK_FULL("53100"),
    OUT_OF_MEMORY("53200"),
    TOO_COMPLEX("54001"),
    LOCKED("55P03"),
    CANCELLED("57014"),
    IO("58030"),
    MISSING_FILE("58P01"),
    // Not 0A000, on which connection pools evict a healthy connection.
    UNSUPPORTED("HYC00"),
    TIMED_OUT("HYT00"),
    INTERNAL("XX000"),
    CORRUPT("XX001");

    private final String sqlState;

    Kind(String sqlState) {
      this.sqlState = sqlState;
    }

    public String sqlState() {
      return sqlState;
    }

    public LakeException error(String message) {
      return new LakeException(this, message, null);
    }

    public LakeException error(String message, @Nullable Throwable cause) {
      return new LakeException(this, message, cause);
    }
  }

  private final Kind kind;

  private LakeException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
