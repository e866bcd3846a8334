package io.github.unrman.testdata.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands before a server on loopback, to count, delay and disturb requests. Each has a connection of its own. */
public final class HttpProxy implements AutoCloseable {
    private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");
    private static final Pattern EXPECT = Pattern.compile("(?im)^expect:.*\r\n");

    /** What happens to a request. */
    public enum Fate {
        PASSED,
        /** It is answered with 503. */
        BUSY,
        /** It is answered as S3 does for an object in Glacier. */
        ARCHIVED,
        /** The server never gets it. */
        DROPPED,
        /** The server carries it out, and the answer is lost. */
        UNANSWERED,
        /** The answer ends halfway. */
        CUT
    }

    /** Answers pass through no array, since in a benchmark the proxy takes its time from the export's cores. */
    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(256 << 10));

    private final ServerSocket listener = ServerSocketChannel.open()
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200)
            .socket();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong requests = new AtomicLong();
    private final int serverPort;
    private final Duration delay;
    private volatile Function<String, Fate> rule = request -> Fate.PASSED;

    public HttpProxy(int serverPort, Duration delay) throws IOException {
        this.serverPort = serverPort;
        this.delay = delay;
        threads.execute(this::accept);
    }

    public String endpoint() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** The rule is given each request's first line. */
    public void follow(Function<String, Fate> newRule) {
        rule = newRule;
    }

    /** How many requests came since this was last asked. */
    public long takeCount() {
        return requests.getAndSet(0);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException expected) {
            // It was closed.
        }
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            String head = head(in);
            if (EXPECT.matcher(head).find()) {
                out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
            }
            byte[] body = in.readNBytes(length(head));
            requests.incrementAndGet();
            Thread.sleep(delay.toMillis());
            Fate fate = rule.apply(head.substring(0, head.indexOf('\r')));
            switch (fate) {
                case BUSY -> refuse(out, 503, "SlowDown");
                case ARCHIVED -> refuse(out, 403, "InvalidObjectState");
                case DROPPED -> {}
                case PASSED, UNANSWERED, CUT -> forward(head, body, fate, client);
            }
        } catch (IOException | InterruptedException expected) {
            // The client has left, or the proxy is closed.
        }
    }

    private void forward(String head, byte[] body, Fate fate, Socket client) throws IOException {
        try (Socket server = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort))
                .socket()) {
            server.setTcpNoDelay(true);
            String closing = head.replaceAll("(?im)^(connection|expect):.*\r\n", "")
                    .replaceFirst("\r\n", "\r\nConnection: close\r\n");
            server.getOutputStream().write(closing.getBytes(ISO_8859_1));
            server.getOutputStream().write(body);
            if (fate == Fate.PASSED) {
                ByteBuffer buffer = BUFFER.get();
                while (server.getChannel().read(buffer.clear()) > 0) {
                    client.getChannel().write(buffer.flip());
                }
            } else {
                InputStream answer = server.getInputStream();
                OutputStream out = client.getOutputStream();
                String answerHead = head(answer);
                byte[] rest = answer.readAllBytes();
                if (fate == Fate.CUT) {
                    out.write(answerHead.getBytes(ISO_8859_1));
                    out.write(rest, 0, rest.length / 2);
                }
            }
        }
    }

    private static void refuse(OutputStream out, int status, String code) throws IOException {
        String body = "<Error><Code>" + code + "</Code><Message>Not now</Message></Error>";
        out.write(("HTTP/1.1 " + status + " No\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n"
                        + body)
                .getBytes(ISO_8859_1));
    }

    private static String head(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    private static int length(String head) {
        Matcher length = LENGTH.matcher(head);
        return length.find() ? Integer.parseInt(length.group(1)) : 0;
    }
}
