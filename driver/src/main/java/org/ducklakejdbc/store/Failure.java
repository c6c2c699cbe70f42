package org.ducklakejdbc.store;

import static java.util.Objects.requireNonNullElse;

import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.ducklakejdbc.metadata.LakeException.Kind;

/** One attempt at a request has failed. {@link Retries} makes a user's error of it. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Kind kind;
  private final boolean passing;

  private Failure(Kind kind, boolean passing, String why) {
    super(why, null, false, false);
    this.kind = kind;
    this.passing = passing;
  }

  static Failure lasting(Kind kind, String why) {
    return new Failure(kind, false, why);
  }

  /** One that another attempt may not meet. */
  static Failure passing(String why) {
    return new Failure(Kind.IO, true, why);
  }

  static Failure missing() {
    return lasting(Kind.MISSING_FILE, "there is no such file");
  }

  static boolean isPassing(int status) {
    return status == 408 || status == 429 || (status >= 500 && status != 501 && status != 505);
  }

  /** Of a request that got no answer, or only part of one. */
  static Failure ofNetwork(String server, Throwable thrown) {
    Throwable root = thrown;
    boolean lasting = false;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      lasting |=
          cause instanceof UnknownHostException
              || cause instanceof CertificateException
              || cause instanceof SSLPeerUnverifiedException;
      root = cause;
    }
    String detail = requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    if (root instanceof SSLException && detail.contains("unrecognized SSL message")) {
      return lasting(Kind.IO, server + " does not speak TLS. Give its address with http://");
    }
    String what = root instanceof UnknownHostException ? "unknown host " + detail : detail;
    return new Failure(Kind.IO, !lasting, "the connection to " + server + " failed: " + what);
  }

  Kind kind() {
    return kind;
  }

  boolean isPassing() {
    return passing;
  }
}
