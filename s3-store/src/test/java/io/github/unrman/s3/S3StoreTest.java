package io.github.unrman.s3;

import static io.github.unrman.testdata.server.LocalS3.URL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.server.HttpProxy;
import io.github.unrman.testdata.server.HttpProxy.Fate;
import io.github.unrman.testdata.server.LocalS3;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class S3StoreTest {
    /** Two whole parts and a short one. */
    private static final int LARGE = (17 << 20) + 5;

    private static final byte[] BYTES = new byte[LARGE];

    private static LocalS3 s3;

    private final S3Store store = new S3Store();
    private HttpProxy proxy;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        s3 = new LocalS3(folder);
        new Random(1).nextBytes(BYTES);
        s3.put("large", BYTES);
    }

    @AfterAll
    static void stopServer() {
        if (s3 != null) {
            s3.close();
        }
    }

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new HttpProxy(s3.port(), Duration.ZERO);
        s3.useHere(proxy.endpoint());
        System.setProperty("aws.maxAttempts", "2");
    }

    @AfterEach
    void stopProxy() throws IOException {
        System.clearProperty("aws.maxAttempts");
        store.close();
        proxy.close();
    }

    private static Refusal refusal(Reason reason, ThrowingCallable job) {
        Refusal refusal = catchThrowableOfType(Refusal.class, job);
        assertThat(refusal.reason()).as(refusal.getMessage()).isEqualTo(reason);
        return refusal;
    }

    private void once(Fate fate, Predicate<String> requests) {
        AtomicBoolean done = new AtomicBoolean();
        proxy.follow(request -> requests.test(request) && !done.getAndSet(true) ? fate : Fate.PASSED);
    }

    private long write(String key, int size) throws IOException {
        try (Destination.PendingFile file = store.destination(false).create(URL + "/" + key)) {
            file.stream().write(BYTES, 0, size);
            return file.commit(URL + "/" + key);
        }
    }

    private static void assertHolds(String key, int size) {
        assertThat(Arrays.mismatch(s3.get(key), Arrays.copyOf(BYTES, size))).isEqualTo(-1);
    }

    private List<String> found(String key) {
        return store.find(URL + "/" + key).stream()
                .map(source -> source.name().substring(URL.length() + 1))
                .toList();
    }

    @Test
    void readsAnyRangeInFewRequests() {
        Source source = store.find(URL + "/large").get(0);
        proxy.takeCount();
        once(Fate.CUT, request -> true);
        byte[] read = new byte[LARGE];
        for (int at = 0; at < LARGE; at += 8192) {
            source.read(at, read, at, Math.min(8192, LARGE - at));
        }
        assertThat(Arrays.mismatch(read, BYTES)).isEqualTo(-1);
        assertThat(proxy.takeCount()).isBetween(2L, 12L);

        Random random = new Random(2);
        try (S3Store other = new S3Store()) {
            Source again = other.find(URL + "/large").get(0);
            for (int i = 0; i < 100; i++) {
                int length = random.nextInt(400_000);
                int at = random.nextInt(LARGE - length);
                again.read(at, read, 0, length);
                assertThat(Arrays.mismatch(read, 0, length, BYTES, at, at + length))
                        .isEqualTo(-1);
            }
        }
        refusal(Reason.DAMAGED, () -> source.read(LARGE - 1, read, 0, 2));
    }

    @Test
    void manyThreadsReadRightThroughASmallCache() {
        Source source = new ObjectSource(
                store.requests().find(Location.parse(URL + "/large")),
                new PageCache(store.requests(), store.threads, 4 << 20));
        List<Integer> mismatches = OrderedWork.map(List.of(0, 1 << 20, 7 << 20, 12 << 20), 4, start -> {
            byte[] read = new byte[LARGE - start];
            source.read(start, read, 0, read.length);
            return Arrays.mismatch(read, 0, read.length, BYTES, start, LARGE);
        });
        assertThat(mismatches).containsOnly(-1);
    }

    @Test
    @Timeout(60)
    void aReadThatGotNoThreadFailsAndCanBeTriedAgain() {
        AtomicBoolean full = new AtomicBoolean(true);
        Executor threads = work -> {
            if (full.getAndSet(false)) {
                throw new RejectedExecutionException();
            }
            store.threads.execute(work);
        };
        Source source = new ObjectSource(
                store.requests().find(Location.parse(URL + "/large")),
                new PageCache(store.requests(), threads, 4 << 20));
        byte[] read = new byte[100];

        assertThatThrownBy(() -> source.read(0, read, 0, read.length)).isInstanceOf(RejectedExecutionException.class);
        source.read(0, read, 0, read.length);

        assertThat(read).isEqualTo(Arrays.copyOf(BYTES, read.length));
    }

    /** It only spells the URL, and sends nothing. */
    @Test
    void namesTheBucketInThePathAtAnotherEndpoint() {
        String endpoint = "http://localhost:" + s3.port();
        s3.useHere(endpoint);
        Object url = store.requests()
                .send(
                        "name",
                        Location.parse(URL),
                        client -> client.utilities()
                                .getUrl(it -> it.bucket("lake").key("k")));
        assertThat(url).hasToString(endpoint + "/lake/k");
    }

    @Test
    void readsOnlyTheVersionThatItFound() {
        s3.put("replaced", new byte[] {1});
        Source source = store.find(URL + "/replaced").get(0);
        s3.put("replaced", new byte[] {2});
        assertThat(refusal(Reason.SERVER_FAILED, () -> source.read(0, new byte[1], 0, 1)))
                .hasMessageContaining(URL + "/replaced: it was replaced");
    }

    @Test
    void findsObjectsFoldersAndGlobs() {
        for (String key : List.of("b/mon/1.bkp", "b/mon/2 é+%.arc", "b/monday/3.bkp", "b/4.bkp", "b/.unrman-1.tmp/5")) {
            s3.put(key, new byte[1]);
        }
        assertThat(found("b/mon"))
                .containsExactly("b/mon/1.bkp", "b/mon/2 é+%.arc")
                .isEqualTo(found("b/mon/"));
        assertThat(found("b")).hasSize(4);
        assertThat(found("b/mon/2 é+%.arc")).hasSize(1);
        assertThat(found("b/*.bkp")).containsExactly("b/4.bkp");
        assertThat(found("b/mond*")).containsExactly("b/monday/3.bkp");
        assertThat(found("b/**/[34].bkp")).containsExactly("b/4.bkp", "b/monday/3.bkp");
        refusal(Reason.NOT_FOUND, () -> found("b/mo"));
        assertThat(refusal(Reason.INVALID_REQUEST, () -> store.find("s3://id:secret@lake/b")))
                .hasMessageNotContaining("secret");

        List<StoredObject> paged = new ArrayList<>();
        proxy.takeCount();
        store.requests().list(Location.parse(URL + "/b"), 2, paged::add);
        assertThat(paged).hasSize(5).doesNotHaveDuplicates();
        assertThat(proxy.takeCount()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, LARGE})
    void ofTwoWritersOneWins(int size) throws IOException {
        String key = "raced" + size;
        try (Destination.PendingFile slower = store.destination(false).create(URL + "/" + key)) {
            slower.stream().write(new byte[size]);
            assertThat(s3.keys(key)).isEmpty();
            assertThat(write(key, size)).isEqualTo(size);
            refusal(Reason.OUTPUT_EXISTS, () -> slower.commit(URL + "/" + key));
        }
        assertHolds(key, size);
        assertThat(s3.openUploads()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {100, LARGE})
    void knowsItsOwnObjectWhenTheAnswerIsLost(int size) throws IOException {
        once(Fate.UNANSWERED, request -> request.matches(size == LARGE ? "POST .*uploadId.*" : "PUT .*"));
        assertThat(write("lost" + size, size)).isEqualTo(size);
        assertHolds("lost" + size, size);
    }

    @Test
    void abortsAnUploadThatFails() {
        List<String> open = new ArrayList<>();
        proxy.follow(request -> {
            if (request.startsWith("DELETE")) {
                open.addAll(s3.openUploads());
            }
            return request.contains("partNumber=2") ? Fate.BUSY : Fate.PASSED;
        });
        refusal(Reason.SERVER_FAILED, () -> write("failed", LARGE));
        assertThat(open).containsExactly("failed");
        assertThat(s3.keys("failed")).isEmpty();
        assertThat(s3.openUploads()).isEmpty();
    }

    @Test
    void givesALargeObjectAnotherName() throws IOException {
        try (Destination.PendingFile file = store.destination(false).createRenamable(URL + "/named/a")) {
            file.stream().write(BYTES);
            file.commit(URL + "/named/b");
        }
        assertThat(s3.keys("named")).containsExactly("named/b");
        assertHolds("named/b", LARGE);
    }

    @Test
    void ofTwoJobsWithOneJournalOneGoesOn() {
        String name = URL + "/batch/.unrman-journal";
        Destination.JournalFile first = store.destination(true).openJournal(name);
        first.append("one");
        Destination.JournalFile second = store.destination(true).openJournal(name);
        assertThat(second.lineAt(0)).asString().isEqualTo("one");
        assertThat(second.append("two")).isEqualTo(4);
        assertThat(refusal(Reason.OUTPUT_EXISTS, () -> first.append("other"))).hasMessageContaining("another job");
        second.delete();
        assertThat(s3.keys("batch")).isEmpty();
    }
}
