package org.ducklakejdbc.config;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a store that speaks S3. What is not given is left to the AWS SDK's defaults. Its
 * text holds no secret.
 */
public record S3Settings(Map<S3Setting, String> values) {
  public static final S3Settings NONE = new S3Settings(Map.of());

  private static final Set<S3Setting> LOGIN =
      Set.of(S3Setting.KEY_ID, S3Setting.SECRET, S3Setting.SESSION_TOKEN, S3Setting.PROFILE);

  public S3Settings {
    values = Map.copyOf(values);
  }

  public @Nullable String get(S3Setting setting) {
    return values.get(setting);
  }

  /** The value, unless it is a secret one. */
  public @Nullable String shown(S3Setting setting) {
    return setting.isSecret() && values.containsKey(setting) ? "redacted" : get(setting);
  }

  /** With a value as a user typed it. Null or an empty one takes the setting away. */
  public S3Settings with(S3Setting setting, @Nullable String value) {
    Map<S3Setting, String> changed = new HashMap<>(values);
    if (value == null || value.isBlank()) {
      changed.remove(setting);
    } else {
      changed.put(setting, setting.checked(value.strip()));
    }
    return new S3Settings(changed);
  }

  public boolean hasLogin() {
    return !Collections.disjoint(values.keySet(), LOGIN);
  }

  public S3Settings withoutLogin() {
    Map<S3Setting, String> rest = new HashMap<>(values);
    rest.keySet().removeAll(LOGIN);
    return new S3Settings(rest);
  }

  /** These, and the others' where these are silent. Two logins are never mixed. */
  public S3Settings over(S3Settings others) {
    Map<S3Setting, String> merged =
        new HashMap<>((hasLogin() ? others.withoutLogin() : others).values);
    merged.putAll(values);
    return new S3Settings(merged);
  }

  /** The endpoint with a scheme, which is by default https. */
  public @Nullable URI endpoint() {
    String given = get(S3Setting.ENDPOINT);
    if (given == null) {
      return null;
    }
    String scheme = "false".equals(get(S3Setting.USE_SSL)) ? "http://" : "https://";
    return URI.create(given.contains("://") ? given : scheme + given);
  }

  /** In the form of DuckDB's {@code secret_string}. */
  @Override
  public String toString() {
    return values.keySet().stream()
        .sorted(Comparator.comparing(S3Setting::parameter))
        .map(each -> each.parameter() + "=" + shown(each))
        .collect(joining(";"));
  }
}
