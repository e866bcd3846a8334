package io.github.unrman.decoder.dictionary;

import java.util.List;

/** Finds the PDBs that a root lists and the sources do not hold. */
public final class AbsentContainers {
    /** It has no table of a user's, and backups often leave it out. */
    private static final String SEED = "PDB$SEED";

    private AbsentContainers() {}

    /** Their names. With no root there are none. */
    public static List<String> among(List<Container> present) {
        List<String> names = present.stream().map(Container::name).toList();
        return present.stream()
                .filter(container -> container.systemFile().number() == Containers.ROOT_FILE)
                .flatMap(root -> new ContainerRegistry(root.dictionary()).pluggable().stream())
                .filter(name -> !name.equals(SEED) && !names.contains(name))
                .sorted()
                .toList();
    }
}
