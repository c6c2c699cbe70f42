package org.ducklakejdbc.cli;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import org.ducklakejdbc.jdbc.Progress;

/** A line on the terminal that appears once a statement has run for a second. */
final class ProgressBar {
  private static final int WIDTH = 40;
  private static final long REDRAW_MILLIS = 100;

  private final Progress progress;
  private final PrintStream terminal;
  private boolean running;
  private long startNanos;
  private int drawnLength;

  ProgressBar(Progress progress, PrintStream terminal) {
    this.progress = progress;
    this.terminal = terminal;
  }

  /** Until this is called, nothing is drawn. */
  void enable() {
    TimerTask redraw =
        new TimerTask() {
          @Override
          public void run() {
            draw();
          }
        };
    new Timer("progress", true).schedule(redraw, REDRAW_MILLIS, REDRAW_MILLIS);
  }

  synchronized void start() {
    running = true;
    startNanos = System.nanoTime();
  }

  /** Wipes the line and draws no more until the next start. */
  synchronized void stop() {
    running = false;
    if (drawnLength > 0) {
      // The terminal may have echoed a Ctrl-C after the bar.
      drawnLength += "^C".length();
      show("");
      terminal.print('\r');
    }
  }

  private synchronized void draw() {
    long seconds = NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
    if (running && seconds > 0) {
      show(line(progress.progress(), seconds));
    }
  }

  private void show(String line) {
    terminal.print('\r' + line + " ".repeat(Math.max(0, drawnLength - line.length())));
    drawnLength = line.length();
  }

  static String line(double done, long seconds) {
    if (done < 0) {
      return "Running for " + seconds + " s";
    }
    int filled = (int) (done * WIDTH);
    return "["
        + "#".repeat(filled)
        + ".".repeat(WIDTH - filled)
        + "] "
        + (int) (done * 100)
        + "%  "
        + seconds
        + " s";
  }
}
