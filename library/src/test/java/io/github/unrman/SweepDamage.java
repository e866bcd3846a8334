package io.github.unrman;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** What happens to one file of a backup, or to one of its logs. */
enum SweepDamage {
    LOST,
    EMPTIED,
    CUT_SHORT,
    ZEROED_SECTORS,
    NOISY_SECTORS;

    private static final int SECTOR = 512;

    static SweepDamage draw(SplittableRandom random) {
        return values()[random.nextInt(values().length)];
    }

    /** The sources, with a damaged copy of one in the folder instead of it. */
    List<Path> strike(List<Path> sources, SplittableRandom random, Path folder) throws IOException {
        List<Path> left = new ArrayList<>(sources);
        Path victim = left.remove(random.nextInt(left.size()));
        if (this != LOST) {
            Path copy = Files.createDirectories(folder).resolve(victim.getFileName());
            left.add(Files.write(copy, damage(Files.readAllBytes(victim), random)));
        }
        return left;
    }

    /** Whether these sources may lack a piece with nothing to show it: it is gone, or empty under a name not RMAN's. */
    boolean leavesNoTrace(List<Path> struck) throws IOException {
        Path victim = struck.get(struck.size() - 1);
        return this == LOST || (Files.size(victim) == 0 && !victim.toString().matches(".*(_\\d+_\\d+|\\.bkp)"));
    }

    private byte[] damage(byte[] bytes, SplittableRandom random) {
        int from = this == EMPTIED ? 0 : random.nextInt(bytes.length / SECTOR) * SECTOR;
        if (this == EMPTIED || this == CUT_SHORT) {
            return Arrays.copyOf(bytes, random.nextBoolean() ? from : from - from % (16 * SECTOR));
        }
        byte[] patch = new byte[Math.min(bytes.length - from, SECTOR << random.nextInt(8))];
        if (this == NOISY_SECTORS) {
            random.nextBytes(patch);
        }
        System.arraycopy(patch, 0, bytes, from, patch.length);
        return bytes;
    }
}
