package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.probe.Findings;
import java.util.List;

/** Reports how far the dictionary can be read, step by step. The only names that it gives are Oracle's own. */
public final class DictionaryProbe {
    private static final List<String> CORE_TABLES =
            List.of("OBJ$", "TAB$", "COL$", "IND$", "CLU$", "USER$", "TS$", "FILE$", "UNDO$");

    private DictionaryProbe() {}

    /** Where each search for bootstrap$ landed. */
    public static void ofFiles(BlockSource blocks, Findings found) {
        for (Datafile file : blocks.datafiles()) {
            FileHeader header = file.header();
            if (header.tablespaceNumber() == 0) {
                found.check(
                        "a SYSTEM file can be searched for bootstrap$",
                        () -> found.count(
                                "SYSTEM files",
                                "the header points to block " + header.blockNumber(header.rootRdba())
                                        + ", and bootstrap$ is taken from block " + Bootstrap.find(blocks, file)));
            }
        }
    }

    public static void of(Container container, Findings found) {
        FileCatalog catalog = found.attempt("bootstrap$, ts$ and file$ can be read", container::catalog);
        if (catalog == null) {
            return;
        }
        for (String name : CORE_TABLES) {
            found.check("bootstrap$ defines each core table", () -> {
                SystemTable table = catalog.bootstrap.table(name);
                found.count(
                        "core tables", name + ": " + table.positions().size() + " columns, number " + table.table());
            });
        }
        found.count("file$ has today's file numbers", catalog.hasCurrentNumbers());
        found.count("the container has an undo tablespace", catalog.hasUndoTablespace);
        found.check("obj$, user$ and the definitions of the other dictionary tables can be read", () -> {
            DataDictionary dictionary = container.dictionary();
            found.expect(
                    "no row of those is lost or malformed",
                    dictionary.reader.losses().isEmpty());
        });
        found.check("the container has a name", container::name);
    }
}
