package io.github.unrman;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.tde.HeaderKeys;
import io.github.unrman.decoder.tde.MasterKeys;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.model.Refusal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Finds the master keys that a backup names. */
final class NeededKeys {
    private NeededKeys() {}

    static List<NeededKey> of(Repository repository) {
        Map<String, Set<String>> users = new TreeMap<>();
        BiConsumer<String, String> note = (id, user) ->
                users.computeIfAbsent(id, key -> new LinkedHashSet<>()).add(user);
        BlockSource blocks = repository.image();
        for (Datafile file : blocks.datafiles()) {
            String id = HeaderKeys.masterKeyId(blocks, file);
            if (id != null) {
                note.accept(id, "tablespace " + file.header().tablespaceName());
            }
        }
        try {
            for (Container container : repository.snapshot().tables().all()) {
                String prefix = container.name().isEmpty() ? "" : container.name() + ".";
                container.masterKeyIds().forEach((table, id) -> note.accept(id, "columns of " + prefix + table));
            }
        } catch (Refusal unreadableDictionary) {
            // SYSTEM itself may need one of the keys found so far.
            unreadableDictionary.throwIfOfEnvironment();
        }
        MasterKeys wallets = repository.options().find(Option.WALLETS);
        List<String> held = wallets == null ? List.of() : wallets.ids();
        return users.entrySet().stream()
                .map(key -> new NeededKey(key.getKey(), List.copyOf(key.getValue()), held.contains(key.getKey())))
                .toList();
    }
}
