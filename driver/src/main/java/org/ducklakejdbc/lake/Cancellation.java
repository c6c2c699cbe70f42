package org.ducklakejdbc.lake;

import org.ducklakejdbc.metadata.LakeException.Kind;

/** Whether a session's statement is still wanted. Any thread may cancel it. */
public final class Cancellation {
  private volatile boolean cancelled;

  public void cancel() {
    cancelled = true;
  }

  public void beginStatement() {
    cancelled = false;
  }

  public void check() {
    if (cancelled) {
      throw Kind.CANCELLED.error("The statement was cancelled");
    }
  }
}
