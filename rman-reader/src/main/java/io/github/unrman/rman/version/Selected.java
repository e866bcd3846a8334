package io.github.unrman.rman.version;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
                files.add(ServedFile.of(chain.getValue()));
            } else if (wish.salvage()) {
                messages.add("datafile " + chain.getKey() + " is left out: its newest backup is lost, and "
                        + chain.getValue().top().version().origin() + " is older");
            }
        }
        return new Selected(files, messages);
    }
}
