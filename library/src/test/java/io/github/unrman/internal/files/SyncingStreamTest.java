package io.github.unrman.internal.files;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyncingStreamTest {
    private static final int CACHED = SyncingStream.SYNC_BYTES;

    private final SplittableRandom random = new SplittableRandom(1);
    private final byte[] data = new byte[CACHED + (13 << 20)];

    @TempDir
    Path folder;

    SyncingStreamTest() {
        random.nextBytes(data);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1, 4 << 20, (12 << 20) + 77})
    void writesAFileThatEndsAnywhere(int pastCached) throws IOException {
        try (SyncingStream out = open("a")) {
            write(out, 0, CACHED + pastCached);
        }
        assertHolds("a", CACHED + pastCached);
    }

    @Test
    void goesOnAfterAFlush() throws IOException {
        try (SyncingStream out = open("a")) {
            write(out, 0, CACHED + 5_000_001);
            out.flush();
            assertHolds("a", CACHED + 5_000_001);
            write(out, CACHED + 5_000_001, data.length);
        }
        assertHolds("a", data.length);
    }

    @Test
    void writesMoreFilesAtOnceThanThereAreBuffers() throws IOException {
        List<SyncingStream> streams = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            streams.add(open("file" + i));
            write(streams.get(i), 0, CACHED + 1000 * i);
        }
        for (int i = 0; i < streams.size(); i++) {
            streams.get(i).close();
            assertHolds("file" + i, CACHED + 1000 * i);
        }
    }

    @Test
    void givesNoDataToAFileThatTookItsName() throws IOException {
        try (SyncingStream out = open("a")) {
            Files.move(folder.resolve("a"), folder.resolve("moved"));
            Files.write(folder.resolve("a"), new byte[CACHED]);
            write(out, 0, data.length);
        }
        assertHolds("moved", data.length);
        byte[] other = Files.readAllBytes(folder.resolve("a"));
        assertThat(Arrays.mismatch(other, new byte[other.length])).isEqualTo(-1);
    }

    private SyncingStream open(String name) throws IOException {
        return new SyncingStream(folder.resolve(name), FileChannel.open(folder.resolve(name), CREATE_NEW, WRITE));
    }

    private void write(SyncingStream out, int from, int to) throws IOException {
        for (int at = from, length; at < to; at += length) {
            length = Math.min(to - at, random.nextInt(1 << random.nextInt(24)));
            out.write(data, at, length);
        }
    }

    private void assertHolds(String name, int length) throws IOException {
        assertThat(Arrays.mismatch(Files.readAllBytes(folder.resolve(name)), Arrays.copyOf(data, length)))
                .isEqualTo(-1);
    }
}
