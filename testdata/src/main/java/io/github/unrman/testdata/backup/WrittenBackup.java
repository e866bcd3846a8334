package io.github.unrman.testdata.backup;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The pieces of a backup in the order written, and the checkpoint SCN of each datafile by absolute number. */
public record WrittenBackup(List<Piece> pieces, Map<Integer, Long> checkpoints) {
    public List<Path> paths() {
        return pieces.stream().map(Piece::path).toList();
    }
}
