package org.ducklakejdbc.store;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ducklakejdbc.config.S3Setting;
import org.ducklakejdbc.config.S3Settings;
import org.ducklakejdbc.metadata.LakeException.Kind;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.utils.SdkAutoCloseable;
import software.amazon.awssdk.utils.SystemSetting;

/** The credentials of a store: given keys, a named profile, the default chain, or else none. */
final class S3Login implements AwsCredentialsProvider {
  private static final AwsCredentialsProvider NOBODY = AnonymousCredentialsProvider.create();
  private static final Set<String> PROFILE_LOGINS =
      Set.of(
          "aws_access_key_id", "role_arn", "credential_process", "sso_account_id", "login_session");

  private final S3Settings settings;
  private final boolean triesChain;
  private @Nullable AwsCredentialsProvider source;
  private volatile @Nullable AwsCredentials latest;

  S3Login(S3Settings settings, boolean triesChain) {
    this.settings = settings;
    this.triesChain = triesChain;
  }

  @Override
  public synchronized AwsCredentials resolveCredentials() {
    try {
      source = source == null ? find() : source;
      AwsCredentials found = source.resolveCredentials();
      latest = found;
      return found;
    } catch (Failure failure) {
      throw failure;
    } catch (RuntimeException failure) {
      // No cause is kept: a parser's may quote the text of the credentials.
      close();
      throw Failure.lasting(
          Kind.LOGIN_FAILED, "the credentials cannot be loaded: " + failure.getMessage());
    }
  }

  private AwsCredentialsProvider find() {
    String profile = settings.get(S3Setting.PROFILE);
    if (profile != null && settings.get(S3Setting.KEY_ID) == null) {
      return ofProfile(profile);
    } else if (settings.hasLogin()) {
      return StaticCredentialsProvider.create(givenKeys());
    } else if (!triesChain) {
      return NOBODY;
    }
    DefaultCredentialsProvider chain = DefaultCredentialsProvider.builder().build();
    try {
      chain.resolveCredentials();
      return chain;
    } catch (RuntimeException none) {
      chain.close();
      return afterFailedChain(none);
    }
  }

  /** A source that is set up but fails, as after an SSO session, is to say why. */
  private AwsCredentialsProvider afterFailedChain(RuntimeException none) {
    String profile = ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow();
    if (SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE.getStringValue().isPresent()) {
      return WebIdentityTokenFileCredentialsProvider.create();
    } else if (ProfileFile.defaultProfileFile()
        .profile(profile)
        .map(found -> !Collections.disjoint(found.properties().keySet(), PROFILE_LOGINS))
        .orElse(!profile.equals("default"))) {
      return ofProfile(profile);
    } else if (latest != null && !isAnonymous()) {
      throw none;
    }
    return NOBODY;
  }

  private static AwsCredentialsProvider ofProfile(String name) {
    if (ProfileFile.defaultProfileFile().profile(name).isEmpty()) {
      throw Failure.lasting(Kind.LOGIN_FAILED, "there is no AWS profile named \"" + name + "\"");
    }
    return ProfileCredentialsProvider.create(name);
  }

  private AwsCredentials givenKeys() {
    String id = settings.get(S3Setting.KEY_ID);
    String secret = settings.get(S3Setting.SECRET);
    String token = settings.get(S3Setting.SESSION_TOKEN);
    if (id == null || secret == null) {
      throw Failure.lasting(
          Kind.LOGIN_FAILED,
          "the credentials lack " + (id == null ? "the access key's id" : "the secret access key"));
    }
    return token == null
        ? AwsBasicCredentials.create(id, secret)
        : AwsSessionCredentials.create(id, secret, token);
  }

  /** Asks the source anew after a refusal, and returns whether it now has other credentials. */
  synchronized boolean renew(AwsCredentials refused) {
    // Otherwise another thread has done so since.
    if (latest != null && keys(refused).equals(keys(latest))) {
      close();
    }
    return !keys(resolveCredentials()).equals(keys(refused));
  }

  private static List<@Nullable String> keys(AwsCredentials credentials) {
    return Arrays.asList(
        credentials.accessKeyId(),
        credentials.secretAccessKey(),
        credentials instanceof AwsSessionCredentials temporary ? temporary.sessionToken() : null);
  }

  boolean isAnonymous() {
    AwsCredentials last = latest;
    return last != null && last.accessKeyId() == null;
  }

  /** A server may quote the request in its message. */
  String withoutSecrets(String text) {
    AwsCredentials last = latest;
    String shown = text;
    if (last instanceof AwsSessionCredentials temporary) {
      shown = shown.replace(temporary.sessionToken(), "redacted");
    }
    return last == null || isAnonymous()
        ? shown
        : shown.replace(last.secretAccessKey(), "redacted");
  }

  /** Says who logs in, by where the credentials come from. It may hold a secret. */
  String origin() {
    if (settings.hasLogin()) {
      return Stream.of(S3Setting.KEY_ID, S3Setting.SECRET, S3Setting.PROFILE)
          .map(settings::get)
          .collect(joining("\n"));
    }
    List<SystemSetting> sources =
        new ArrayList<>(
            List.of(ProfileFileSystemSetting.AWS_PROFILE, SdkSystemSetting.AWS_ROLE_ARN));
    if (SdkSystemSetting.AWS_SESSION_TOKEN.getStringValue().isEmpty()) {
      sources.add(SdkSystemSetting.AWS_ACCESS_KEY_ID);
      sources.add(SdkSystemSetting.AWS_SECRET_ACCESS_KEY);
    }
    return sources.stream()
        .map(each -> each.getStringValue().orElse(""))
        .collect(joining("\n", "chain\n", ""));
  }

  synchronized void close() {
    if (source instanceof SdkAutoCloseable open) {
      open.close();
    }
    source = null;
  }
}
