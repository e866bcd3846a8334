package io.github.unrman.testdata.database;

import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.storage.Moment;
import io.github.unrman.testdata.storage.Space;
import java.util.List;

/** Puts a container's users, tablespaces, files and settings in its dictionary, and the PDBs in the root's. */
final class ContainerDescription {
    private final Dictionary dictionary;
    private final ContainerWriter writer;
    private final Container container;
    private final Database database;

    ContainerDescription(Dictionary dictionary, ContainerWriter writer) {
        this.dictionary = dictionary;
        this.writer = writer;
        container = writer.container;
        database = container.database;
    }

    void write() {
        container.users.forEach((name, id) ->
                user(id, name, 1).set("spare4", Container.PASSWORD_HASH).insert());
        user(1, "PUBLIC", 0).insert();
        container.tablespaces.values().forEach(this::tablespace);
        setting("DICT.BASE", "2", "dictionary base tables version #");
        setting("DBTIMEZONE", container.timeZone, "DB time zone");
        setting("NLS_CHARACTERSET", container.encoder.charset().name(), "Character set");
        setting("NLS_NCHAR_CHARACTERSET", container.encoder.nationalCharset().name(), "NCHAR Character set");
        setting("GLOBAL_DB_NAME", container.id == 1 ? database.name : container.name, "Global database name");
        view();
        container.otherObjects.forEach(object -> object.accept(dictionary));
        new LivedIn(dictionary, writer).write();
        if (database.multitenant && container.id == 1) {
            database.containers.forEach(this::pluggable);
        }
        for (Container.DictionaryRow extra : container.dictionaryRows) {
            Dictionary.Row row = dictionary.row(extra.table());
            extra.values().forEach((column, value) -> row.set(column, value));
            row.insert();
        }
    }

    private Dictionary.Row user(int id, String name, int type) {
        return dictionary
                .row("user$")
                .set("user# name type# datats# tempts# ctime", id, name, type, 0, 3, Database.CREATED)
                .set("resource$ defrole astatus lcount defschclass spare1", 0, 1, 0, 0, "DEFAULT_CONSUMER_GROUP", 0);
    }

    private void tablespace(Tablespace tablespace) {
        Moment frozen = tablespace.closedSince;
        long cleanScn = frozen == null ? 0 : frozen.scn();
        int flags = 1
                | (tablespace.undo ? 0x10 : 0)
                | (tablespace.assm ? 0x20 : 0)
                | (tablespace.bigfile ? 0x100 : 0)
                | (tablespace.encrypted ? 0x4000 : 0);
        dictionary
                .row("ts$")
                .set(
                        "ts# name owner# online$",
                        tablespace.number,
                        tablespace.name,
                        0,
                        frozen == null ? 1 : tablespace.offline ? 2 : 4)
                .set("spare1 spare2", tablespace.plugInScn >>> 32, tablespace.plugInScn & 0xFFFFFFFFL)
                .set("contents$ undofile# undoblock# blocksize inc#", 0, 0, 0, tablespace.blockSize, 1)
                .set("scnwrp scnbas", cleanScn >>> 32, cleanScn & 0xFFFFFFFFL)
                .set("dflminext dflmaxext dflinit dflincr dflminlen dflextpct", 1, 2_147_483_645, 8, 128, 8, 0)
                .set("dflogging affstrength bitmapped plugged directallowed flags", 1, 0, 8, 0, 1, flags)
                .insert();
        Space space = writer.space(tablespace);
        Tablespace numbered = database.holds(Guess.STALE_FILE_NUMBERS_IN_CLONE) ? tablespace.original() : tablespace;
        for (int i = 0; i < tablespace.fileCount(); i++) {
            Datafile file = space.datafiles().get(i);
            long created = tablespace.keepsForeignHeaders()
                    ? tablespace.plugInScn
                    : file.creation().scn();
            dictionary
                    .row("file$")
                    .set("file# status$", i < numbered.fileCount() ? numbered.fileNumber(i) : file.number(), 2)
                    .set("blocks ts# relfile#", space.blocks(file), tablespace.number, file.relativeNumber())
                    .set("maxextend inc crscnwrp crscnbas", 4_194_302, 1, created >>> 32, created & 0xFFFFFFFFL)
                    .insert();
        }
    }

    private void setting(String name, String value, String comment) {
        dictionary
                .row("props$")
                .set("name value$ comment$", name, value, comment)
                .insert();
    }

    /** Has rows in obj$ and col$, and is no table. */
    private void view() {
        ObjectRows view = new ObjectRows(dictionary, new ObjectName("SYS", "GLOBAL_NAME"));
        view.object(4_411, ObjectRows.VIEW, null).insert();
        view.columns(4_411, new TableLayout(Column.parseAll("GLOBAL_NAME VARCHAR2(4000)"), List.of()));
    }

    private void pluggable(Container member) {
        int objectId = container.helperObjectId(member.id, "container");
        new ObjectRows(dictionary, new ObjectName("SYS", member.name))
                .object(objectId, ObjectRows.CONTAINER, null)
                .insert();
        Tablespace system = member.tablespace("SYSTEM");
        long created = writer.space(system).datafiles().get(0).creation().scn();
        long dbid = member.id == 1 ? database.dbid : (database.dbid * 31 + member.id * 0x9E3779B9L) & 0xFFFFFFFFL;
        dictionary
                .row("container$")
                .set("obj# con_id# dbid con_uid status", objectId, member.id, dbid, member.id == 1 ? 1 : dbid, 2)
                .set("create_scnwrp create_scnbas clnscnwrp clnscnbas", created >>> 32, created & 0xFFFFFFFFL, 0, 0)
                .set("rdba flags vsn", system.rootAddress(), 0, database.release.compatible)
                .insert();
        if (member.id != 1 && database.holds(Guess.ROOT_LISTS_PDB_FILES)) {
            member.tablespaces.values().stream()
                    .flatMap(tablespace -> writer.space(tablespace).datafiles().stream())
                    .forEach(file -> dictionary
                            .row("cdb_file$")
                            .set("file# con_id#", file.number(), member.id)
                            .insert());
        }
    }
}
