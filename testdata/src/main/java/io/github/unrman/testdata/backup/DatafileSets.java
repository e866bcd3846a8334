package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Deals datafiles into sets, and gives each its blocks and its directory entry. */
record DatafileSets(Layout layout, BlockChoice choice, int level, Map<Integer, Long> parentCheckpoints) {
    /** The sets of one container: each of one database and block size, and of files that their tags tell apart. */
    List<List<Datafile>> deal(List<Datafile> container) {
        List<List<Datafile>> sets = new ArrayList<>();
        for (Datafile file : container) {
            List<Datafile> set = sets.stream()
                    .filter(candidate -> admits(candidate, file))
                    .findFirst()
                    .orElseGet(ArrayList::new);
            if (set.isEmpty()) {
                sets.add(set);
            }
            set.add(file);
        }
        return sets;
    }

    private boolean admits(List<Datafile> set, Datafile file) {
        Tagger tagger = Tagger.of(layout, file, set.size() + 1);
        return layout.get(Axis.SECTIONS) == 1
                && set.size() < layout.get(Axis.FILES_PER_SET)
                && set.get(0).origin().format().equals(file.origin().format())
                && set.get(0).origin().dbid() == file.origin().dbid()
                && IntStream.range(0, set.size())
                        .noneMatch(index ->
                                tagger.clashes(file, Tagger.of(layout, set.get(index), index + 1), set.get(index)));
    }

    List<Member> members(List<Datafile> set) throws IOException {
        List<Member> members = new ArrayList<>();
        for (Datafile file : set) {
            members.add(member(file, members.size() + 1, stored(file), true));
        }
        return members;
    }

    /** Equal ranges of the file, as SECTION SIZE cuts it, even where a range stores nothing. */
    List<Member> sections(Datafile file) throws IOException {
        BitSet stored = stored(file);
        int count = layout.get(Axis.SECTIONS);
        int size = file.lastBlock() / count + 1;
        List<Member> sections = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            BitSet section = new BitSet();
            section.set(index * size, (index + 1) * size);
            section.and(stored);
            sections.add(
                    member(file, 1, section, layout.get(Axis.SECTION_HEADER).isIn(index, count)));
        }
        return sections;
    }

    private BitSet stored(Datafile file) throws IOException {
        return choice.stored(file, parentCheckpoints.getOrDefault(file.number(), 0L), layout.get(Axis.EMPTY_BITMAPS));
    }

    private Member member(Datafile file, int place, BitSet blocks, boolean withHeader) {
        long orphanStart = level == 1 && layout.get(Axis.START_AT_CREATION) ? file.creationScn() : 0;
        DirectoryEntry entry =
                DirectoryEntry.of(file, level, parentCheckpoints.getOrDefault(file.number(), orphanStart));
        Tagger tagger = Tagger.of(layout, file, place);
        boolean onlyInLastSection =
                layout.get(Axis.SECTIONS) > 1 && layout.get(Axis.SECTION_HEADER) == SectionHeader.LAST;
        StoredHeader header =
                StoredHeader.of(layout, file, layout.get(Axis.HEADER_PLACE).isFirst(level) && !onlyInLastSection);
        return new FileMember(
                file.path(), file.origin().format(), entry, blocks, withHeader ? header : null, tagger::mark);
    }
}
