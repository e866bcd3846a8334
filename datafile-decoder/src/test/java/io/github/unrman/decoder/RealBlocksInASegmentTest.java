package io.github.unrman.decoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.ScanReport;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocks from published trace dumps, each put in the place of a block of a real table. */
class RealBlocksInASegmentTest {
    private static final int FILE = 9;
    /** A table of five formatted blocks, of which only the first has rows. */
    private static final int OBJECT = 20969;

    private static final int BLOCK = 67;
    private static final String EMP =
            "EMPNO NUMBER(4), ENAME VARCHAR2(10), JOB VARCHAR2(9), MGR NUMBER(4), HIREDATE DATE, SAL NUMBER(7,2), COMM NUMBER(7,2), DEPTNO NUMBER(2)";

    private final Path datafile = Corpus.path("real/datafiles/TS_LIVRARIA.DBF");

    private Rows read(String name, ReadOptions options, String columns) {
        MemoryBlocks blocks = MemoryBlocks.of(List.of(datafile));
        byte[] real = Corpus.bytes("real/blocks/" + name + ".blk");
        blocks.edit(FILE, BLOCK, block -> {
            byte[] addressAndScn = new byte[10];
            block.get(4, addressAndScn).put(0, real).put(4, addressAndScn).putInt(24, OBJECT);
        });
        return Rows.ofObject(blocks, options, OBJECT, columns);
    }

    @ParameterizedTest
    @CsvSource({
        "heap-10g-assm-uncommitted-update, 'A NUMBER, B VARCHAR2(4)', 3",
        "heap-23ai-bigfile-uncommitted-insert, 'A VARCHAR2(40), B VARCHAR2(40), C VARCHAR2(40), D NUMBER(6)', 1"
    })
    void anUncommittedChangeIsUndecided(String name, String columns, int rows) {
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> read(name, ReadOptions.DEFAULT, columns));
        assertThat(refusal).hasMessageContaining("1 row piece locked");
        assertThat(refusal.kind()).isEqualTo(Refusal.Kind.UNSETTLED);
        ScanReport report = read(name, Rows.AS_STORED, columns).report();
        assertThat(List.of(report.rows(), report.rowsInDoubt())).containsExactly((long) rows, 1L);
    }

    @Test
    void empHasTwoLiveRowsAndTwelveDeletedOnes() {
        assertThat(read("heap-11g-assm-emp-deleted-rows", ReadOptions.DEFAULT, EMP)
                        .lines())
                .containsExactly(
                        "7369|SMITH|CLERK|7902|1980-12-17 00:00:00|800||20",
                        "7499|hong |SALESMAN|7698|1981-02-20 00:00:00|1600|300|30");
        Rows deleted = read("heap-11g-assm-emp-deleted-rows", Rows.DELETED, EMP);
        assertThat(deleted.values())
                .extracting(row -> row.get(1))
                .containsExactly(
                        "WARD", "JONES", "MARTIN", "BLAKE", "CLARK", "SCOTT", "KING", "TURNER", "ADAMS", "JAMES",
                        "FORD", "MILLER");
        assertThat(deleted.lines()).contains("7839|KING|PRESIDENT||1981-11-17 00:00:00|5000||10");
    }
}
