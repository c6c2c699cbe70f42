package org.ducklakejdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The three standard streams, and what else Java 17 has no public API for. */
enum Terminal {
  INPUT(0),
  OUTPUT(1),
  ERROR(2);

  private static final char UNDECODED = '\uFFFD';

  private final int descriptor;

  Terminal(int descriptor) {
    this.descriptor = descriptor;
  }

  /** Linux tells this for each stream; elsewhere Java tells it for input and output together. */
  boolean isTerminal() {
    String target = target();
    return target.isEmpty() ? hasConsole() : target.matches("/dev/(pts/|tty|console).*");
  }

  /** What Linux says that the stream is connected to; empty on other systems. */
  String target() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
    } catch (IOException notLinux) {
      return "";
    }
  }

  @SuppressWarnings("SystemConsoleNull") // It is null in Java 17; later ones have isTerminal.
  private static boolean hasConsole() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }

  /** Has Ctrl-C run the handler. Where the JVM refuses, Ctrl-C goes on ending the process. */
  static void onInterrupt(Runnable handler) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> signalHandler = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.lookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(handler);
      signal
          .getMethod("handle", signal, signalHandler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance("INT"),
              MethodHandleProxies.asInterfaceInstance(
                  signalHandler, MethodHandles.dropArguments(run, 0, signal)));
    } catch (ReflectiveOperationException refused) {
      // The shutdown hook still cancels the statement.
    }
  }

  /** Recovers arguments that the JVM mangled because the locale is ASCII, as under cron. */
  static String[] asUtf8(String[] arguments) throws IOException {
    if ("UTF-8".equals(System.getProperty("sun.jnu.encoding")) || !isMangled(arguments)) {
      return arguments;
    }
    Path commandLine = Path.of("/proc/self/cmdline");
    if (Files.exists(commandLine)) {
      // Each argument ends with a NUL, so the last part is empty.
      String[] all = new String(Files.readAllBytes(commandLine), UTF_8).split("\0", -1);
      String[] ours =
          Arrays.copyOfRange(all, Math.max(0, all.length - 1 - arguments.length), all.length - 1);
      if (asciiOf(ours).equals(asciiOf(arguments)) && !isMangled(ours)) {
        return ours;
      }
    }
    throw new IOException(
        "An argument has letters that this locale lacks. Use a UTF-8 locale, or put the SQL in a file.");
  }

  private static boolean isMangled(String[] arguments) {
    return Arrays.stream(arguments).anyMatch(argument -> argument.indexOf(UNDECODED) >= 0);
  }

  private static String asciiOf(String[] arguments) {
    return String.join("\0", arguments).replaceAll("\\P{ASCII}", "");
  }
}
