package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds and names the containers of a database: one for each SYSTEM file that points to a bootstrap$. */
public final class Containers {
    static final int ROOT_FILE = 1;

    private static final String ROOT_NAME = "CDB$ROOT";

    private final List<Container> all = new ArrayList<>();
    private final Map<Container, String> names = new HashMap<>();
    private @Nullable Container root;
    private @Nullable ContainerRegistry rootRegistry;
    private boolean rootAsked;

    public Containers(SegmentSource source, ReadOptions options) {
        for (Datafile file : source.blocks().datafiles()) {
            long rootBlock = Bootstrap.find(source.blocks(), file);
            if (rootBlock != 0) {
                Container container = new Container(source, file, rootBlock, options, this);
                all.add(container);
                root = file.number() == ROOT_FILE ? container : root;
            }
        }
    }

    /** Those that still existed when the root was backed up, or came after. */
    public synchronized List<Container> current() {
        return all.stream().filter(container -> !isDropped(container)).toList();
    }

    synchronized String nameOf(Container container) {
        String name = names.get(container);
        if (name == null) {
            name = container.equals(root) ? rootName() : pluggableName(container);
            names.put(container, name);
        }
        return name;
    }

    @Nullable
    Container root() {
        return root;
    }

    List<FileCatalog> catalogs() {
        return all.stream().map(Container::catalog).toList();
    }

    private String rootName() {
        ContainerRegistry registry = rootRegistry();
        return all.size() > 1 || (registry != null && !registry.pluggable().isEmpty()) ? ROOT_NAME : "";
    }

    private String pluggableName(Container container) {
        String listed = listedName(container);
        return listed == null ? ownName(container) : listed;
    }

    private @Nullable String listedName(Container container) {
        ContainerRegistry registry = rootRegistry();
        Integer id = registry == null
                ? null
                : registry.containersOfFiles.get(container.systemFile().number());
        return registry == null || id == null ? null : registry.names.get(id);
    }

    /** What a PDB calls itself, for when the root is not there to ask. */
    private static String ownName(Container container) {
        List<String> registered = new ContainerRegistry(container.dictionary()).pluggable();
        if (registered.size() == 1) {
            return registered.get(0);
        }
        String globalName = container.dictionary().property("GLOBAL_DB_NAME");
        return globalName == null
                ? "PDB_OF_FILE_" + container.systemFile().number()
                : container.dictionary().text(globalName).split("\\.", -1)[0];
    }

    private boolean isDropped(Container container) {
        if (root == null || container.equals(root) || listedName(container) != null) {
            return false;
        }
        ContainerRegistry registry = rootRegistry();
        boolean olderThanRoot = container.systemFile().header().checkpoint().scn()
                < root.systemFile().header().checkpoint().scn();
        return registry != null && olderThanRoot && !registry.mayInclude(nameOf(container));
    }

    /** Null if the root is absent or cannot be read, which must not keep its PDBs from being read. */
    private @Nullable ContainerRegistry rootRegistry() {
        if (!rootAsked && root != null) {
            try {
                rootRegistry = new ContainerRegistry(root.dictionary());
            } catch (Refusal e) {
                e.throwIfOfEnvironment();
            }
            rootAsked = true;
        }
        return rootRegistry;
    }
}
