package io.github.unrman.rman.version;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.Datafile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The datafiles that a wish comes to.
 *
 * @param doubts what is missing or unproved; only salvage goes on in spite of it
 */
public record Selected(List<ServedFile> files, List<String> doubts) {
    public static Selected from(Catalog catalog, Wish wish) {
        Choice choice = new LazyReading(catalog, wish).choose();
        Doubts doubts = new Doubts(catalog, choice, wish);
        List<ServedFile> files = new ArrayList<>();
        List<String> messages = new ArrayList<>(doubts.messages());
        for (Map.Entry<Integer, Chain> chain : choice.chains().entrySet()) {
            if (!doubts.outdated().contains(chain.getKey())) {
                files.add(ServedFile.of(chain.getValue()
                        .downTo(doubts.provenDepths().getOrDefault(chain.getKey(), Integer.MAX_VALUE))));
            } else if (wish.salvage()) {
                messages.add("datafile " + chain.getKey() + " is left out: its newest backup is lost, and "
                        + chain.getValue().top().version().origin() + " is older");
            }
        }
        if (wish.salvage()) {
            addOrphans(doubts.doubted(), files);
        }
        return new Selected(files, messages);
    }

    private static void addOrphans(Set<BackupSet> sets, List<ServedFile> files) {
        List<FileHeader> named =
                files.stream().map(file -> file.datafile().header()).toList();
        FileHeader model = named.isEmpty() ? null : named.get(0);
        for (BackupSet set : sets) {
            for (Version orphan :
                    Orphans.of(set.unclosed(), model, Orphans.FIRST_NUMBER + files.size() - named.size())) {
                if (named.stream().noneMatch(file -> supersedes(file, orphan.header()))) {
                    files.add(new ServedFile(
                            new Datafile(orphan.header(), orphan.origin(), false), List.of(List.of(orphan))));
                }
            }
        }
    }

    /** Relative numbers repeat across containers and bigfiles, but to serve a stale twin would be the worse mistake. */
    private static boolean supersedes(FileHeader file, FileHeader orphan) {
        return !file.bigfile()
                && file.relativeNumber() == orphan.relativeNumber()
                && file.checkpoint().scn() > orphan.checkpoint().scn();
    }
}
