package io.github.unrman.decoder;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.decoder.scan.BlockStructure;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RealBlockStructureTest {
    private static final int SIZE = 8192;

    @Test
    void everyDataBlockThatOracleWrotePasses() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(Corpus.path("real"))) {
            files = all.filter(file -> file.toString().matches(".*\\.(DBF|blk)"))
                    .toList();
        }
        int checked = 0;
        for (Path file : files) {
            byte[] bytes = Files.readAllBytes(file);
            for (int at = 0; at < bytes.length; at += SIZE) {
                Block block = new Block(bytes, at, SIZE, false);
                BlockStructure.check(block);
                checked += CacheHeader.type(block) == BlockType.DATA ? 1 : 0;
            }
        }
        assertThat(checked).isGreaterThanOrEqualTo(90);
    }
}
