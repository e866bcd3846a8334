package io.github.unrman.internal.probe;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.dictionary.DictionaryProbe;
import io.github.unrman.decoder.probe.BlockProbe;
import io.github.unrman.decoder.probe.TableProbe;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.tde.DecryptedBlocks;
import io.github.unrman.decoder.tde.MasterKeys;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.output.Footer;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.model.Source;
import io.github.unrman.model.probe.Findings;
import io.github.unrman.model.probe.ProbeReport;
import io.github.unrman.redo.log.RedoLog;
import io.github.unrman.redo.log.RedoProbe;
import io.github.unrman.rman.Backups;
import io.github.unrman.rman.Inventory;
import io.github.unrman.rman.Selection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the report, layer by layer. Where a layer fails, the next gets what a salvage can give. */
public final class BackupProbe {
    private final Backups backups;
    private final Selection selection;
    private final int threads;
    private final @Nullable MasterKeys wallets;
    private final List<Findings> sections = new ArrayList<>();

    private BackupProbe(Repository repository) {
        backups = repository.backups();
        selection = repository.selection(false);
        threads = repository.runner().threads();
        wallets = repository.options().find(Option.WALLETS);
    }

    public static ProbeReport run(Repository repository) {
        return new BackupProbe(repository).report(repository.sources());
    }

    private ProbeReport report(List<Source> sources) {
        Findings files = section("Envelopes");
        Inventory inventory = files.attempt("all files can be indexed", backups::inventory);
        if (inventory != null) {
            FileProbe.sumUp(inventory, files);
        }
        if (selection.dbid() != null
                || selection.database() != null
                || inventory == null
                || inventory.databases().size() < 2) {
            database("", selection.dbid(), selection.database());
        } else {
            for (int i = 0; i < inventory.databases().size(); i++) {
                Inventory.Database each = inventory.databases().get(i);
                database(" of database " + (i + 1), each.dbid(), each.name());
            }
        }
        logs();
        sections.addAll(FileProbe.details(sources, inventory, threads));
        return new ProbeReport(
                Footer.VERSION, sections.stream().map(Findings::section).toList());
    }

    private void database(String which, @Nullable Long dbid, @Nullable String name) {
        Findings headers = section("File headers" + which);
        BlockSource chosen = headers.attempt("a backup can be chosen", () -> open(dbid, name, false));
        BlockSource blocks =
                chosen != null ? chosen : headers.attempt("a salvage finds datafiles", () -> open(dbid, name, true));
        if (blocks == null) {
            return;
        }
        blocks.datafiles().forEach(file -> header(file, headers));
        if (wallets != null) {
            Findings encryption = section("Encryption" + which);
            encryption.check(
                    "the encrypted files can be tried", () -> new DecryptedBlocks(blocks, wallets).probe(encryption));
        }
        Findings dictionary = section("Dictionary" + which);
        Findings tables = section("Tables" + which);
        DictionaryProbe.ofFiles(blocks, dictionary);
        if (!containers(blocks, false, dictionary, tables)) {
            containers(
                    blocks, true, section("Dictionary under salvage" + which), section("Tables under salvage" + which));
        }
        BlockProbe.run(blocks, threads, section("Blocks" + which), section("Undo" + which));
    }

    /** Whether every container's tables could be listed. */
    private boolean containers(BlockSource blocks, boolean salvage, Findings dictionary, Findings tables) {
        return dictionary.check("every container's tables can be listed", () -> {
            Database database = Database.open(blocks, new ReadOptions(false, salvage, false, null, threads));
            TableProbe probe = new TableProbe(database, tables);
            List<Container> containers = database.containers();
            dictionary.note(containers.size() + " containers");
            for (Container container : containers) {
                DictionaryProbe.of(container, dictionary);
                probe.run(container);
            }
            containers.forEach(Container::names);
        });
    }

    private static void header(Datafile file, Findings found) {
        FileHeader header = file.header();
        found.expect("a datafile has its header", !header.isStandIn());
        found.expect("a datafile is whole", file.whole());
        found.expect(
                "its checkpoint is not before its creation", header.checkpoint().scn() >= header.creationScn());
        found.count(
                "datafiles",
                "COMPATIBLE 0x" + Integer.toHexString(header.database().compatible()) + ", " + header.blockSize()
                        + "-byte blocks, " + (header.bigEndian() ? "big" : "little") + "-endian, "
                        + (header.bigfile() ? "bigfile" : "smallfile") + ", status 0x"
                        + Integer.toHexString(header.status())
                        + (header.fuzzyScn() > header.checkpoint().scn() ? ", changed while it was copied" : ""));
    }

    private void logs() {
        Findings redo = section("Redo");
        List<RedoLog> logs = new ArrayList<>();
        redo.check(
                "the logs can be listed",
                () -> backups.archivedLogs().forEach(stored -> {
                    RedoLog log = RedoLog.open(stored.source(), stored.compressed());
                    redo.expect("a log has a sound header, and is finished", log != null);
                    if (log != null) {
                        logs.add(log);
                    }
                }));
        RedoProbe.run(logs, redo);
    }

    private BlockSource open(@Nullable Long dbid, @Nullable String name, boolean salvage) {
        return backups.open(new Selection(dbid, selection.tag(), selection.untilScn(), selection.untilTime(), salvage)
                .withDatabase(name));
    }

    private Findings section(String title) {
        Findings found = new Findings(title);
        sections.add(found);
        return found;
    }
}
