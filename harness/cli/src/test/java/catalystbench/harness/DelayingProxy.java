package catalystbench.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IORunnable;

/** Stands before a loopback server. It notes each HTTP request, and can delay, pace or fail it. */
final class DelayingProxy implements AutoCloseable {
  record Seen(Instant when, String line) {}

  enum State {
    WORKING,
    DROPPING,
    SILENT
  }

  private static final Pattern REQUEST =
      Pattern.compile("^(GET|HEAD|PUT|POST|DELETE) \\S+ HTTP/1\\.1");

  final Queue<Seen> requests = new ConcurrentLinkedQueue<>();
  final AtomicLong deliveredBytes = new AtomicLong();
  volatile State state = State.WORKING;

  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final long delayNanos;
  private final double nanosPerByte;

  DelayingProxy(int serverPort, Duration delay, double bytesPerSecond) throws IOException {
    delayNanos = delay.toNanos();
    nanosPerByte = 1e9 / bytesPerSecond;
    background(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            AtomicLong due = new AtomicLong();
            background(() -> forward(client, server, due, true));
            background(() -> forward(server, client, due, false));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  /** The server's own time lies within the delay, as it does in a real store's. */
  private void forward(Socket from, Socket to, AtomicLong due, boolean asking) throws IOException {
    try (from;
        to) {
      byte[] buffer = new byte[1 << 16];
      for (int count;
          (count = from.getInputStream().read(buffer)) > 0 && state != State.DROPPING; ) {
        if (asking) {
          Matcher request =
              REQUEST.matcher(
                  new String(buffer, 0, Math.min(count, 2_000), StandardCharsets.ISO_8859_1));
          if (request.find()) {
            requests.add(new Seen(Instant.now(), request.group()));
            due.set(System.nanoTime() + delayNanos);
          }
        } else {
          deliveredBytes.addAndGet(count);
          for (long time = due.addAndGet((long) (count * nanosPerByte));
              time - System.nanoTime() > 0; ) {
            LockSupport.parkNanos(time - System.nanoTime());
          }
        }
        if (state == State.WORKING) {
          to.getOutputStream().write(buffer, 0, count);
        }
      }
    }
  }

  private static void background(IORunnable work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException ignored) {
                // One end has closed.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
