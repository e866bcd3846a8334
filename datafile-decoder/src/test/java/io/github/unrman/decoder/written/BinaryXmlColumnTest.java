package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.block.Block;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.scan.LooseRows;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.xml.Documents;
import io.github.unrman.decoder.xml.Judges;
import io.github.unrman.decoder.xml.TokenSet;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.Reason;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.XmlTokens;
import io.github.unrman.testdata.value.LobStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Binary XML with its token tables, through the dictionary. */
class BinaryXmlColumnTest extends WrittenTest {
    private static final String XML = "X XMLTYPE BINARY XML";

    @ParameterizedTest
    @MethodSource("seeds")
    void oraclesStreamsAreReadFromEveryKindOfLob(int seed) {
        String document = Documents.of(seed);
        TokenSet defined = Judges.definedIn(Judges.encode(document, true));
        XmlTokens tokens = new XmlTokens(seed);
        defined.namespaces().forEach(tokens::putNamespace);
        defined.names().forEach((id, name) -> tokens.putName(id, name.namespace(), name.local(), name.attribute()));
        LobStream stream = LobStream.of(Judges.encode(document, false));
        Database db = database(seed);
        db.table(
                        "APP.T",
                        XML + ", B XMLTYPE BINARY XML DISABLE STORAGE IN ROW, C XMLTYPE BINARY XML SECUREFILE COMPRESS")
                .row(stream, stream, stream);
        XmlTokens.addTo(db.root(), tokens);

        assertThat(Rows.ofTable(write(db), "T").values().get(0).stream().map(Judges::events))
                .hasSize(3)
                .containsOnly(Judges.events(document));
    }

    @Test
    @SuppressWarnings("unchecked")
    void theRealTokenTablesNameADocument() throws IOException {
        Map<String, Object> real = JSON.std.mapFrom(Corpus.bytes("format/vectors/xml-tokens-23ai.json"));
        XmlTokens tokens = new XmlTokens(0);
        for (Map<String, String> row : (List<Map<String, String>>) real.get("X$NM")) {
            tokens.putNamespace(Long.parseLong(row.get("id"), 16), row.get("nmspcuri"));
        }
        for (Map<String, String> row : (List<Map<String, String>>) real.get("X$QN")) {
            tokens.putName(
                    Long.parseLong(row.get("id"), 16),
                    Long.parseLong(row.get("nmspcid"), 16),
                    row.get("localname"),
                    row.get("flags").equals("01"));
        }
        Database db = database(2);
        db.table("APP.T", XML)
                .row(XmlTokens.hex("9f0143 9e000000 b200000035cd0041 c800bb dd0041 c00000e131 c0010011656e"
                        + " c0005b0075 c08f0093 d9a0"));
        XmlTokens.addTo(db.root(), tokens);

        assertThat(Rows.ofTable(write(db), "T").lines())
                .containsExactly("<principal xmlns=\"http://xmlns.oracle.com/xdb/acl.xsd\" value=\"1\" xml:lang=\"en\""
                        + " xmlns:dav=\"u\"><resolve/></principal>");
    }

    @Test
    void ofSeveralSetsOnlyTheNamedOneOrAllTogetherDecide() {
        XmlTokens one = new XmlTokens(1);
        XmlTokens other = new XmlTokens(2);
        other.putName(one.name("", "shared", false), 7, "different", false);
        Database db = database(0).charset("WE8MSWIN1252");
        db.table("APP.T", XML)
                .row(one.encode("<é>名</é>"))
                .row(one.encodeWithGuid("<shared/>"))
                .row(other.encodeWithGuid("<different/>"))
                .row(one.encode("<shared/>"))
                .row(new XmlTokens(3).encodeWithGuid("<unlisted/>"))
                .row(XmlTokens.hex("9f0143 9e000000 b40100000003e90000000761 c00003e9ff a0"));
        XmlTokens.addTo(db.root(), one, other);

        assertThat(Rows.ofTable(write(db), "T").lines())
                .containsExactly("<é>名</é>", "<shared/>", "<different/>", "BAD", "BAD", "BAD");
    }

    @Test
    void onlyNamesThatAreLookedUpNeedSysaux() {
        XmlTokens tokens = new XmlTokens(1);
        Database db = database(0);
        db.table("APP.T", XML).row(tokens.encode("<a/>"));
        db.table("APP.OWN", XML).row(LobStream.of(Judges.encode("<a/>", true)));
        XmlTokens.addTo(db.root(), tokens);
        write(db);
        List<Path> others = new ArrayList<>(written.paths());
        others.removeAll(written.paths(db.tablespace("SYSAUX")));
        MemoryBlocks blocks = MemoryBlocks.of(others);

        assertThat(Rows.refusal(blocks, "T")).hasMessageContainingAll("column X", "token tables", "SYSAUX");
        assertThat(Rows.refusal(blocks, "T").reason()).isEqualTo(Reason.MISSING);
        assertThat(Rows.ofTable(blocks, "OWN").lines()).containsExactly("<a/>");
    }

    @Test
    void aRegisteredSchemaIsRefusedByName() {
        Database db = database(0);
        db.table("APP.T", XML).row(new XmlTokens(1).encode("<a/>"));
        db.root().amend("opqtype$", Map.of("flags", 0x44), Map.of("flags", 0x46));

        assertThat(Rows.refusal(write(db), "T")).hasMessageContaining("registered schema");
    }

    /** As {@code changes} has them. */
    @Test
    void bothVersionsOfALooseRowAreRead() {
        XmlTokens tokens = new XmlTokens(1);
        Database db = database(0);
        var table = db.table("APP.T", XML).row(tokens.encode("<a>new</a>"));
        XmlTokens.addTo(db.root(), tokens);
        MemoryBlocks blocks = write(db);
        var place = written.segment(table).blockOf(0);
        Block block = blocks.raw(place.file().number(), place.number());
        int piece =
                DataHeader.read(block).pieceOffsets()[0][written.segment(table).slotOf(0)];
        List<Block> row = PieceContent.read(block, piece).columns();
        TableDefinition definition = Rows.define(Rows.containers(blocks).get(0), "T");
        List<String> texts = new ArrayList<>();
        LooseRows loose = new LooseRows(
                definition,
                blocks,
                List.of(new Column("X", definition.columns().get(0).type(), Simple.STRING)),
                true,
                batch -> List.of(0, 1).forEach(i -> texts.add(Rows.text(Simple.STRING, batch.vector(i), 0))));
        loose.add(1, 1, row, row);
        loose.flush();

        assertThat(texts).containsExactly("<a>new</a>", "<a>new</a>");
    }
}
