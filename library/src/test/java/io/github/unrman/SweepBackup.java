package io.github.unrman;

import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.history.Copier;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Landmarks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * One backup of a history, taken around its landmarks.
 *
 * @param endScn no block is newer
 */
record SweepBackup(String kind, List<Path> paths, long startScn, long endScn) {
    static SweepBackup draw(History history, Landmarks landmarks, SplittableRandom random, Path folder)
            throws IOException {
        Copy copy = copy(history, landmarks, random, folder.resolve("one"));
        int kind = random.nextInt(10);
        if (kind < 6) {
            return of(copy.highestScn() == copy.lowestCheckpoint() ? "quiet" : "busy", copy, copy.paths());
        }
        Layout layout = random.nextInt(4) == 0 ? Layout.any(random.nextInt()) : Layout.uncompressed(random.nextInt());
        Copy other = copy(history, landmarks, random, folder.resolve("two"));
        if (kind < 8) {
            Copy mixed = mix(copy, other, random);
            return of("files of two nights", mixed, mixed.paths());
        }
        Copy older = copy.highestScn() < other.highestScn() ? copy : other;
        Copy newer = older.equals(copy) ? other : copy;
        WrittenBackup level0 = sets(history, older, layout).level0().writeTo(folder.resolve("level0"));
        if (older.highestScn() >= newer.lowestCheckpoint()) {
            return of("pieces", older, level0.paths());
        }
        WrittenBackup level1 = sets(history, newer, layout).level1Since(level0).writeTo(folder.resolve("level1"));
        return of(
                "level 1",
                newer,
                Stream.concat(level0.paths().stream(), level1.paths().stream()).toList());
    }

    private static SweepBackup of(String kind, Copy copy, List<Path> paths) {
        return new SweepBackup(kind, paths, copy.lowestCheckpoint(), copy.highestScn());
    }

    /** The landmark falls at the start of the copy, at its end, or anywhere between. */
    private static Copy copy(History history, Landmarks landmarks, SplittableRandom random, Path folder) {
        long landmark = landmarks.draw(random);
        long length = random.nextInt(6) == 0 ? 0 : random.nextLong(1, 2L << random.nextInt(2, 10));
        long before = switch (random.nextInt(4)) {
            case 0, 1 -> 0;
            case 2 -> length;
            default -> random.nextLong(length + 1);
        };
        Copier copier = history.busyCopy(
                        landmarks.within(landmark - before), landmarks.within(landmark - before + length))
                .seed(random.nextLong());
        copier = random.nextBoolean() ? copier.oneCheckpoint() : copier;
        copier = random.nextInt(3) == 0 ? copier.withoutCommittedUndo() : copier;
        return switch (random.nextInt(4)) {
            case 0 -> copier.undoFirst().writeTo(folder);
            case 1 -> copier.undoLast().writeTo(folder);
            default -> copier.writeTo(folder);
        };
    }

    private static Copy mix(Copy one, Copy other, SplittableRandom random) {
        List<Copy.File> files = new ArrayList<>();
        for (Copy.File file : one.files()) {
            Path name = file.path().getFileName();
            files.add(other.files().stream()
                    .filter(twin -> twin.path().endsWith(name) && random.nextBoolean())
                    .findFirst()
                    .orElse(file));
        }
        return new Copy(files);
    }

    private static Backup sets(History history, Copy copy, Layout layout) throws IOException {
        Backup backup =
                Backup.of(layout).time(history.timeOf(copy.highestScn())).tag("TO" + copy.highestScn());
        for (int container :
                copy.files().stream().map(Copy.File::containerId).distinct().toList()) {
            backup.datafiles(copy.paths(file -> file.containerId() == container));
        }
        return backup;
    }
}
