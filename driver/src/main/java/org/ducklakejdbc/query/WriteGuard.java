package org.ducklakejdbc.query;

import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.ducklakejdbc.lake.Attachment;
import org.ducklakejdbc.lake.Attachments;
import org.ducklakejdbc.lake.LakePaths;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.ducklakejdbc.metadata.Names;
import org.ducklakejdbc.sql.query.Mentions;
import org.ducklakejdbc.sql.query.Query;
import org.ducklakejdbc.store.Scheme;
import org.jspecify.annotations.Nullable;

/**
 * Closes the routes by which the engine could write to the files of a lake that the session may not
 * change. Exports to other places stay open.
 */
public final class WriteGuard {
  /** These write files, or run SQL that the driver does not see. */
  private static final Pattern FUNCTIONS =
      Pattern.compile(
          "query|json_execute_serialized_sql|enable_logging|enable_profil(e|ing)|\\w+_external_resource\\w*");

  /** These name files to write, or change what a path means. */
  private static final Pattern SETTINGS = Pattern.compile("profil|logging|log_query_path|director");

  /** The first words of statements about extensions; a change of rows does not come here. */
  private static final Set<String> STATEMENTS =
      Set.of("install", "force", "update", "load", "connect");

  private final Attachments lakes;
  private final BooleanSupplier sessionIsReadOnly;

  WriteGuard(Attachments lakes, BooleanSupplier sessionIsReadOnly) {
    this.lakes = lakes;
    this.sessionIsReadOnly = sessionIsReadOnly;
  }

  private boolean guards(Attachment lake) {
    return lake.isReadOnly() || sessionIsReadOnly.getAsBoolean();
  }

  private boolean isOn() {
    return lakes.all().stream().anyMatch(this::guards);
  }

  private LakeException refusal(String what) {
    return Kind.READ_ONLY.error(what + " could change the files of a read-only lake");
  }

  void check(Query query, List<@Nullable Object> parameters) {
    if (!isOn()) {
      return;
    }
    Mentions mentions = new Mentions(query);
    if (mentions.hasDoubtfulQuote()) {
      throw refusal("A statement with a Unicode space beside a $ or a coded string");
    } else if (mentions.hasInnerCopy()) {
      throw refusal("A COPY inside another statement");
    } else if (mentions.exports()) {
      checkPath(
          mentions
              .exportPath(parameters)
              .orElseThrow(() -> refusal("A COPY whose path is not one plain string")));
    } else if (mentions.word(0).equals("pragma")
        && (mentions.word(1).isEmpty() || FUNCTIONS.matcher(mentions.word(1)).matches())) {
      throw refusal("This PRAGMA");
    }
    // A column list may follow a name such as "query", but a call of that is found as a source.
    mentions.otherCalls().stream()
        .filter(name -> !name.equals("query"))
        .forEach(this::checkFunction);
  }

  /** Checks a statement that the engine runs as it is. */
  public void checkStatement(Query query) {
    String verb = new Mentions(query).word(0);
    // A session that is only set to read-only could lift that anyway, and may need an extension.
    if (STATEMENTS.contains(verb) && lakes.all().stream().anyMatch(Attachment::isReadOnly)) {
      throw refusal("An extension");
    }
  }

  /** Checks a function that is left to the engine. */
  void checkFunction(String name) {
    if (FUNCTIONS.matcher(Names.fold(name)).matches() && isOn()) {
      throw refusal("The function " + name);
    }
  }

  public void checkSetting(String name) {
    if (SETTINGS.matcher(name).find() && isOn()) {
      throw refusal("The setting " + name);
    }
  }

  /** Checks a file or folder that the engine is to write. */
  public void checkPath(String path) {
    for (Attachment lake : lakes.all()) {
      // An endpoint can hold a bucket's name, so a path under another one may be any object.
      if (guards(lake)
          && lake.name().equals(lakes.home())
          && Scheme.isRemote(path)
          && lakes.stores().isRedirected(path)
          && new LakePaths(lake.lake().catalog()).isRemote()) {
        throw refusal("An export to an endpoint that SQL has set");
      }
      if (guards(lake) && new LakePaths(lake.lake().catalog()).mayBeChangedBy(path)) {
        throw Kind.READ_ONLY.error(
            "The lake \""
                + lake.name()
                + "\" is read-only, and this path may lead to its files. Give a plain path outside its folders");
      }
    }
  }
}
