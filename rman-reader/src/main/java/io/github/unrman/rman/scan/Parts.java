package io.github.unrman.rman.scan;

import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.envelope.set.Part;
import io.github.unrman.rman.version.ServedFile;
import io.github.unrman.rman.version.Unproved;
import io.github.unrman.rman.envelope.set.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers the parts of all served files, in the order of their pieces' names, so that splits can refer to them. */
final class Parts {
    private final List<Part> all = new ArrayList<>();
    private final IdentityHashMap<Part, Integer> places = new IdentityHashMap<>();
    private final Map<Integer, ServedFile> files = new HashMap<>();

    Parts(List<ServedFile> served) {
        Map<IndexedPiece, List<Part>> byPiece = new LinkedHashMap<>();
        for (ServedFile file : served) {
            files.put(file.datafile().number(), file);
            for (List<Version> layer : file.layers()) {
                for (Version version : layer) {
                    for (Part part : version.parts()) {
                        byPiece.putIfAbsent(part.piece(), new ArrayList<>());
                        Objects.requireNonNull(byPiece.get(part.piece())).add(part);
                    }
                }
            }
        }
        for (List<Part> parts : byPiece.values()) {
            for (Part part : parts) {
                places.put(part, all.size());
                all.add(part);
            }
        }
    }

    Part part(int place) {
        return all.get(place);
    }

    int placeOf(Part part) {
        return Objects.requireNonNull(places.get(part));
    }

    @Nullable
    ServedFile find(int number) {
        return files.get(number);
    }

    /** @throws Refusal if its blocks may be of two backups, or of an older one than was made */
    static ServedFile proved(ServedFile file) {
        if (file.doubt() != null) {
            throw Unproved.refusal(List.of(file.doubt()), false);
        }
        return file;
    }

    ServedFile file(int number) {
        return Objects.requireNonNull(files.get(number));
    }
}
