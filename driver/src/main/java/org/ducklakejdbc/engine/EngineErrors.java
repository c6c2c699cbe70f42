package org.ducklakejdbc.engine;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** Tells the kind of a DuckDB error from its message, which is all that its driver passes on. */
public final class EngineErrors {
  private static final String QUERY_FAILED =
      "Attempting to execute an unsuccessful or closed query result\nError: ";
  private static final int LONGEST_READ = 4000;

  /** The first that matches the start of a message decides. */
  private static final List<Rule> RULES =
      List.of(
          rule(Kind.CANCELLED, "INTERRUPT Error"),
          rule(Kind.TOO_COMPLEX, "(Parser|Binder) Error: (Max.* depth|.*memory exhausted)"),
          rule(Kind.SYNTAX, "(Parser|Syntax) Error"),
          rule(Kind.NO_SUCH_TABLE, "Catalog Error: (Table|View) with name .* does not exist"),
          rule(Kind.NO_SUCH_FUNCTION, "Catalog Error: [\\w ]*(Function|Macro) with name .* not "),
          rule(Kind.NO_SUCH_SCHEMA, "Catalog Error: (Schema with .* not exist|.*No catalog \\+)"),
          rule(Kind.NO_SUCH_CATALOG, "(Binder|Catalog) Error: Catalog .* does not exist"),
          rule(Kind.NO_SUCH_CATALOG, "Catalog Error: .* is not a catalog"),
          rule(Kind.ALREADY_EXISTS, "(Binder|Catalog) Error: .* already exists"),
          rule(Kind.NO_SUCH_OBJECT, "Catalog Error: (.* does not exist|unrecognized config)"),
          rule(Kind.NO_SUCH_TABLE, "Binder Error: Referenced table .* not found"),
          rule(Kind.NO_SUCH_COLUMN, "Binder Error: (Referenced column|Column) .* not found"),
          rule(Kind.NO_SUCH_COLUMN, "Binder Error: .* does not have a column"),
          rule(Kind.NO_SUCH_FUNCTION, "Binder Error: (No function matches|Could not choose a)"),
          rule(Kind.READ_ONLY, "(Binder|Invalid Input) Error: .* read-only mode"),
          rule(Kind.INVALID_STATEMENT, "(Binder|Catalog|Parameter Not \\w+|\\w+ Type) Error"),
          rule(
              Kind.OUT_OF_RANGE,
              "Out of Range Error|Conversion Error: .*(out of range for|Overflow)"),
          rule(
              Kind.OUT_OF_RANGE,
              "Conversion Error: (Could not cast value|Casting value) .* DECIMAL"),
          rule(Kind.OUT_OF_RANGE, "IO Error: Parquet files do not support negative"),
          rule(Kind.CANNOT_CONVERT, "(Conversion|Decimal) Error"),
          rule(Kind.DIVISION_BY_ZERO, "Divide by Zero Error|Invalid Input Error: Division by zero"),
          rule(Kind.NULL_NOT_ALLOWED, "Constraint Error: NOT NULL"),
          rule(Kind.CONSTRAINT_VIOLATED, "Constraint Error"),
          rule(Kind.DISK_FULL, "[\\w ]+ Error: .*(No space left|quota exceeded|not enough space)"),
          rule(Kind.DISK_FULL, "Out of Memory Error: failed to offload"),
          rule(Kind.OUT_OF_MEMORY, "Out of Memory Error|.*std::bad_alloc"),
          rule(Kind.MISSING_FILE, "IO Error: (No files found|.*No such file|.*cannot find the)"),
          rule(Kind.LOCKED, "IO Error: Could not set lock"),
          rule(Kind.ACCESS_DENIED, "Permission Error"),
          rule(
              Kind.CORRUPT,
              "((IO|Invalid|Invalid Input) )?Error: .*(magic bytes|too small to be a Parquet"
                  + "|[Ff]ooter|TProtocolException|TTransportException|[Cc]orrupt|ecompress"
                  + "|AES tag|crypto buffer|don't know what type|Out of buffer|Could not read (enough|all) bytes|Failed to read file)"),
          rule(Kind.CORRUPT, "(Serialization|Data Corruption) Error"),
          rule(Kind.IO, "(IO|HTTP|Network) Error"),
          rule(Kind.TOO_MANY_ROWS, "Invalid Input Error: More than one row returned"),
          rule(Kind.WRONG_PARAMETERS, "Invalid Input Error: (Parameter |Values were not provided)"),
          rule(Kind.INVALID_ARGUMENT, "(Settings|Invalid Configuration) Error"),
          rule(Kind.INVALID_DATA, "(Invalid Input|Invalid|Sequence) Error"),
          rule(Kind.CONFLICT, "TransactionContext Error: .*[Cc]onflict"),
          rule(Kind.TRANSACTION_STATE, "TransactionContext Error"),
          rule(Kind.STILL_IN_USE, "Dependency Error"),
          rule(Kind.UNSUPPORTED, "(Not implemented|Missing Extension|Extension Autoloading) Error"),
          rule(Kind.CONNECTION_LOST, "FATAL Error"));

  private record Rule(Kind kind, Pattern start) {}

  private EngineErrors() {}

  private static Rule rule(Kind kind, String start) {
    return new Rule(kind, Pattern.compile(start));
  }

  /** Leaves the cause out: it adds nothing, and pools would act on its class and SQLState. */
  static LakeException of(SQLException failure) {
    return of(requireNonNullElse(failure.getMessage(), failure.toString()));
  }

  static LakeException of(String reported) {
    int wrapper = reported.indexOf(QUERY_FAILED);
    String message = wrapper < 0 ? reported : reported.substring(wrapper + QUERY_FAILED.length());
    String head = message.substring(0, Math.min(message.length(), LONGEST_READ));
    return RULES.stream()
        .filter(rule -> rule.start.matcher(head).lookingAt())
        .map(Rule::kind)
        .findFirst()
        .orElse(Kind.INTERNAL)
        .error(message);
  }

  /** Whether the statement failed for its types or names, and so before it had any effect. */
  static boolean isFromBinder(LakeException failure) {
    return failure.getMessage().startsWith("Binder Error");
  }

  static LakeException cancelled() {
    return Kind.CANCELLED.error("INTERRUPT Error: Interrupted!");
  }

  static LakeException closed() {
    return Kind.CLOSED.error("The connection is closed");
  }

  /** The error without the lines that quote the SQL which the engine ran. */
  public static LakeException withoutExcerpt(LakeException failure) {
    int excerpt = failure.getMessage().indexOf("\nLINE ");
    return excerpt < 0
        ? failure
        : failure.kind().error(failure.getMessage().substring(0, excerpt).stripTrailing());
  }
}
