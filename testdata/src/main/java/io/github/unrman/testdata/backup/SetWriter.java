package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.random.RandomGenerator;

/** Writes the sets of one backup into a folder, and numbers and names their pieces. */
final class SetWriter {
    private final Layout layout;
    private final Path folder;
    private final String tag;
    private final LocalDateTime time;
    private final int copies;
    private final RandomGenerator random;
    private final int firstCount;
    private final List<Piece> pieces = new ArrayList<>();
    private int sets;

    /** Backups that differ in their identity get different names, so that they can share a folder. */
    SetWriter(Layout layout, Path folder, String tag, LocalDateTime time, int copies, String identity) {
        this.layout = layout;
        this.folder = folder;
        this.tag = tag;
        this.time = time;
        this.copies = copies;
        random = layout.random(identity + tag + time);
        firstCount = random.nextInt(1, 5000);
    }

    List<Piece> pieces() {
        return List.copyOf(pieces);
    }

    /** One set, cut at seeded blocks. */
    void writeSet(Origin origin, List<Member> members, int interleavedFiles, int pieceCount) throws IOException {
        SetId set = nextSet(origin);
        Interleaving blocks = new Interleaving(members, interleavedFiles, layout.get(Axis.RUN_BLOCKS));
        int total = members.stream().mapToInt(Member::remaining).sum();
        SortedSet<Integer> ends = new TreeSet<>(List.of(total));
        while (ends.size() < Math.min(pieceCount, total)) {
            ends.add(random.nextInt(1, total));
        }
        try {
            int number = 0;
            int start = 0;
            for (int end : ends) {
                List<DirectoryEntry> entries = members.stream()
                        .filter(member -> member.remaining() > 0 || layout.get(Axis.WHOLE_DIRECTORIES))
                        .map(Member::entry)
                        .toList();
                writePiece(set, ++number, entries, blocks, end - start, end == total);
                start = end;
            }
        } finally {
            for (Member member : members) {
                member.close();
            }
        }
    }

    /** One set, with a piece for each section. */
    void writeSections(Origin origin, List<Member> sections) throws IOException {
        SetId set = nextSet(origin);
        int number = 0;
        for (Member section : sections) {
            try (section) {
                Interleaving blocks = new Interleaving(List.of(section), 1, 1);
                writePiece(
                        set,
                        ++number,
                        List.of(section.entry()),
                        blocks,
                        section.remaining(),
                        number == sections.size());
            }
        }
    }

    SetId nextSet(Origin origin) {
        int stamp = HeaderTime.encode(time.plusSeconds((long) sets * layout.get(Axis.SECONDS_BETWEEN_SETS)));
        return new SetId(origin, tag, stamp, firstCount + sets++);
    }

    Path path(SetId set, int number, int copy) {
        return folder.resolve(layout.get(Axis.NAMES).of(set, number, copy, random));
    }

    private void writePiece(
            SetId set, int number, List<DirectoryEntry> entries, Interleaving blocks, int count, boolean last)
            throws IOException {
        Path path = path(set, number, 1);
        SortedSet<Integer> datafiles = new TreeSet<>();
        try (PieceFile piece = new PieceFile(path, layout, set, number, entries)) {
            if (last) {
                piece.markAsLastOfSet();
            }
            int plain = PieceBody.plainBlocks(layout, count);
            transfer(blocks, plain, piece, datafiles);
            try (OutputStream body = PieceBody.open(layout, piece)) {
                transfer(blocks, count - plain, body, datafiles);
            }
        }
        for (int copy = 1; copy <= copies; copy++) {
            Path written = copy == 1 ? path : Files.copy(path, path(set, number, copy));
            pieces.add(new Piece(written, sets, number, copy, List.copyOf(datafiles.tailSet(1))));
        }
    }

    private static void transfer(Interleaving blocks, int count, OutputStream out, SortedSet<Integer> datafiles)
            throws IOException {
        for (int index = 0; index < count; index++) {
            datafiles.add(blocks.current().entry().number());
            BlockFormat.write(blocks.next(), out);
        }
    }
}
