package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Decompress;
import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.backup.codec.Codec;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Our two block decoders against bzip2's, each a whole process that decodes the same table blocks on one thread. */
final class CodecComparisons {
    private static final long ROWS = 1_000_000;
    private static final int BLOCK_SIZE = 9;

    private CodecComparisons() {}

    static void run(Bench bench) throws Exception {
        long rows = bench.scaled(ROWS);
        Path blocks =
                FileTrees.files(bench.data.backup(Recipe.MAIN, rows).source()).get(0);
        Path folder = bench.data.folder("streams", rows, target -> {
            try (OutputStream out = Codec.KGC.compressingTo(Files.newOutputStream(target.resolve("kgc")), BLOCK_SIZE)) {
                Files.copy(blocks, out);
            }
            bench.job("bzip2", "-" + BLOCK_SIZE, "-c", blocks)
                    .printingTo(target.resolve("bz2"))
                    .run();
        });
        Path bzip2 = folder.resolve("bz2");
        List<Path> outputs = List.of(
                bench.scratch("our-kgc"), bench.scratch("our-bzip2"), bench.scratch("bzip2"), bench.scratch("commons"));

        List<Timing> ours = bench.race(
                bench.tries,
                bench.java(Decompress.class, "KGC", folder.resolve("kgc")).printingTo(outputs.get(0)),
                bench.java(Decompress.class, "BZIP2", bzip2).printingTo(outputs.get(1)));
        List<Timing> theirs = bench.race(
                1,
                bench.job("bzip2", "-d", "-c", bzip2).printingTo(outputs.get(2)),
                bench.java(Decompress.class, Decompress.COMMONS_COMPRESS, bzip2).printingTo(outputs.get(3)));
        for (Path output : outputs) {
            Fingerprint.requireSameBytes(blocks, output);
            Files.delete(output);
        }

        bench.report.times(
                "BASIC decoding, 1 thread", ours.get(0), "bzip2 -d", theirs.get(0), Target.timesFaster(3.2, 4));
        bench.report.times(
                "bzip2 decoding, 1 thread", ours.get(1), "commons-compress", theirs.get(1), Target.timesFaster(2, 3));
    }
}
