package org.ducklakejdbc.config;

import static org.ducklakejdbc.metadata.LakeException.Kind.CANNOT_CONNECT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ducklakejdbc.metadata.LakeException;
import org.ducklakejdbc.metadata.Names;
import org.jspecify.annotations.Nullable;

/**
 * The checked options of a connection. The URL's win over the properties; empty means not given.
 */
final class Options {
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,18}(?:\\.\\d{1,9})?) *(?:([kmgt])(i?))?b?");

  private final DriverOptions driverOptions;
  private final Map<ConnectionOption, String> own = new EnumMap<>(ConnectionOption.class);
  private final Map<String, String> passedThrough = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();

  Options(LakeUrl url, Properties properties) {
    driverOptions = new DriverOptions(url.kind());
    flatten(properties).forEach(this::addProperty);
    url.options().forEach(this::addFromUrl);
  }

  /** Includes the defaults, and the values that are not strings. */
  private static Map<String, String> flatten(Properties properties) {
    Map<String, String> all = new TreeMap<>();
    properties.stringPropertyNames().forEach(name -> all.put(name, properties.getProperty(name)));
    properties.forEach((name, value) -> all.put(name.toString(), value.toString()));
    return all;
  }

  private void addProperty(String name, String value) {
    if (!add(name.strip(), Secrets.isSecret(name) ? value : value.strip()) && !value.isEmpty()) {
      warnings.add("The unknown property \"" + name + "\" is ignored." + suggestion(name));
    }
  }

  private void addFromUrl(UrlOption option) {
    if (add(option.name(), option.value())) {
      return;
    }
    String suggestion = suggestion(option.name());
    throw CANNOT_CONNECT.error(
        option.nameIsSafe()
            ? "Unknown option \"" + option.name() + "\"." + suggestion
            : "Unknown option, not shown because it may be part of a password."
                + suggestion
                + " Options are name=value, separated by \"&\"; in a password, write & as %26 and ? as %3F.");
  }

  /** Returns whether the name is known. */
  private boolean add(String name, @Nullable String value) {
    Optional<ConnectionOption> option = ConnectionOption.named(name);

    String key = option.isPresent() ? option.get().key() : driverOptions.find(name);
    if (key == null) {
      return false;
    }
    if (value == null) {
      if (option.isEmpty() || option.get().type() != ConnectionOption.Type.FLAG) {
        throw CANNOT_CONNECT.error("The option " + key + " needs a value, as in " + key + "=...");
      }
      value = "true";
    }
    if (value.isEmpty()) {
      return true;
    }
    if (!Secrets.isSecret(key)) {
      Secrets.refuseIn(value, "the option " + key);
    }
    if (option.isPresent()) {
      own.put(option.get(), checked(option.get(), value));
    } else {
      passedThrough.put(key, value);
    }
    return true;
  }

  private static String checked(ConnectionOption option, String value) {
    return switch (option.type()) {
      case TEXT, SECRET, VERSION -> value;
      case SIZE -> String.valueOf(bytes(option, value));
      case NUMBER -> {
        if (!value.matches("\\d{1,18}")) {
          throw invalid(option, "a whole number, 0 or more", value);
        }
        yield value;
      }
      case FLAG ->
          switch (Names.fold(value)) {
            case "true", "yes", "on", "1" -> "true";
            case "false", "no", "off", "0" -> "false";
            default -> throw invalid(option, "true or false", value);
          };
    };
  }

  /** As the engine reads a size: KB is 1,000 bytes and KiB 1,024. */
  private static long bytes(ConnectionOption option, String value) {
    Matcher size = SIZE.matcher(value);
    if (!size.matches()) {
      throw invalid(option, "a size such as 500MB or 10GB", value);
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(Names.fold(size.group(2))) + 1;
    int base = power > 0 && !size.group(3).isEmpty() ? 1024 : 1000;
    return (long) (Double.parseDouble(size.group(1)) * Math.pow(base, power));
  }

  private static LakeException invalid(ConnectionOption option, String expected, String value) {
    return CANNOT_CONNECT.error(
        "The option "
            + option.key()
            + " must be "
            + expected
            + ", not \""
            + value
            + "\"."
            + (value.contains("=") ? " Separate options with \"&\"." : ""));
  }

  private String suggestion(String name) {
    Stream<String> ownNames = Arrays.stream(ConnectionOption.values()).map(ConnectionOption::key);
    return Names.suggestion(name, Stream.concat(ownNames, driverOptions.names().stream()).toList());
  }

  @Nullable String text(ConnectionOption option) {
    return own.get(option);
  }

  void ifGiven(ConnectionOption option, Consumer<String> action) {
    Optional.ofNullable(own.get(option)).ifPresent(action);
  }

  @Nullable Boolean flag(ConnectionOption option) {
    return own.containsKey(option) ? isOn(option) : null;
  }

  boolean isOn(ConnectionOption option) {
    return Boolean.parseBoolean(own.get(option));
  }

  @Nullable Long number(ConnectionOption option) {
    String text = own.get(option);
    return text == null ? null : Long.valueOf(text);
  }

  /** The options for the catalog's own driver, under that driver's names. */
  Map<String, String> passedThrough() {
    return Map.copyOf(passedThrough);
  }

  /** The same with the user and the password, in a map that the caller may change. */
  Map<String, String> forServer() {
    Map<String, String> all = new HashMap<>(passedThrough);
    for (ConnectionOption login : List.of(ConnectionOption.USER, ConnectionOption.PASSWORD)) {
      ifGiven(login, value -> all.put(login.key(), value));
    }
    return all;
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }
}
