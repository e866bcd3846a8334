package io.github.unrman.rman.archive;

import io.github.unrman.model.Source;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.PieceName;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.StreamCache;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Opens a source as the files that it holds: itself, or the members of a tar or zip file. */
public final class Archives {
    /** Enough for a tar in a zip. */
    private static final int MAX_DEPTH = 2;

    private static final int MAX_MEMBERS = 100_000;
    private static final int TAR_MAGIC_AT = 257;
    private static final String TAR_MAGIC = "ustar";
    private static final String ZIP_MAGIC = "PK\3\4";

    /** Takes an archive's members in the order in which they are stored. */
    interface Visitor {
        void accept(Member member) throws IOException;
    }

    private Archives() {}

    public static List<StoredFile> open(Source source, StreamCache cache) {
        return unpacked(StoredFile.open(source, cache), cache, 0);
    }

    private static List<StoredFile> unpacked(StoredFile file, StreamCache cache, int depth) {
        FileStart.Kind kind = file.head().kind();
        if (depth == MAX_DEPTH || (kind != FileStart.Kind.FOREIGN && kind != FileStart.Kind.HEADLESS)) {
            return List.of(file);
        }
        String start = new String(file.bytes().copy(0, TAR_MAGIC_AT + TAR_MAGIC.length()), StandardCharsets.ISO_8859_1);
        boolean tar = start.startsWith(TAR_MAGIC, TAR_MAGIC_AT);
        // A zip file's list is at its end, which a wrapper hides.
        if (!tar && !(start.startsWith(ZIP_MAGIC) && file.wrapper() == null)) {
            return List.of(file);
        }
        List<StoredFile> files = new ArrayList<>();
        Visitor visitor = member -> {
            if (files.size() >= MAX_MEMBERS) {
                throw new IOException("it has more than " + MAX_MEMBERS + " members");
            }
            files.addAll(unpacked(StoredFile.open(member, member.bytes(), member.wrapper(), cache), cache, depth + 1));
        };
        try {
            if (tar) {
                TarMembers.visit(file, visitor);
            } else {
                ZipMembers.visit(file, cache, visitor);
            }
        } catch (IOException e) {
            // What cannot be listed may be the newest backup, just as a piece with no header may.
            files.add(StoredFile.unreadable(Member.lostPart(file, String.valueOf(e.getMessage()))));
        }
        return files.stream().anyMatch(Archives::mayBeOracles) ? files : List.of(file.asForeign());
    }

    private static boolean mayBeOracles(StoredFile member) {
        return member.head().kind() != FileStart.Kind.FOREIGN || PieceName.parse(member.name()) != null;
    }
}
