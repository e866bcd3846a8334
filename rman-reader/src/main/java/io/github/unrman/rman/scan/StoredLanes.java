package io.github.unrman.rman.scan;

import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.envelope.set.StoredLane;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.version.RestoreRefusal;
import io.github.unrman.rman.version.ServedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers the lanes of all served files, in the order of their pieces' names, so that splits can refer to them. */
final class StoredLanes {
    private final List<StoredLane> all = new ArrayList<>();
    private final IdentityHashMap<StoredLane, Integer> places = new IdentityHashMap<>();
    private final Map<Integer, ServedFile> files = new HashMap<>();

    StoredLanes(List<ServedFile> served) {
        Map<IndexedPiece, List<StoredLane>> byPiece = new LinkedHashMap<>();
        for (ServedFile file : served) {
            files.put(file.datafile().number(), file);
            for (List<StoredDatafile> layer : file.layers()) {
                for (StoredDatafile version : layer) {
                    for (StoredLane part : version.parts()) {
                        byPiece.putIfAbsent(part.piece(), new ArrayList<>());
                        Objects.requireNonNull(byPiece.get(part.piece())).add(part);
                    }
                }
            }
        }
        for (List<StoredLane> parts : byPiece.values()) {
            for (StoredLane part : parts) {
                places.put(part, all.size());
                all.add(part);
            }
        }
    }

    StoredLane part(int place) {
        return all.get(place);
    }

    int placeOf(StoredLane part) {
        return Objects.requireNonNull(places.get(part));
    }

    @Nullable
    ServedFile find(int number) {
        return files.get(number);
    }

    /** @throws Refusal if its blocks may be of two backups, or of an older one than was made */
    static ServedFile proved(ServedFile file) {
        if (file.doubt() != null) {
            throw RestoreRefusal.refusal(List.of(file.doubt()), false);
        }
        return file;
    }

    ServedFile file(int number) {
        return Objects.requireNonNull(files.get(number));
    }
}
