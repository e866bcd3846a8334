package io.github.unrman.internal.script;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.model.batch.BytesVector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** A script for SQL*Plus that inserts the rows, or that undoes a difference, in one transaction. */
public record SqlFormat() implements OutputFormat<byte[]> {
    /** A script that is cut short, or fails, commits nothing. */
    private static final String START = """
            WHENEVER SQLERROR EXIT FAILURE ROLLBACK
            SET EXITCOMMIT OFF AUTOCOMMIT OFF DEFINE OFF ESCAPE OFF FEEDBACK OFF
            """;

    @Override
    public String extension() {
        return "sql";
    }

    @Override
    public boolean isForOracle() {
        return true;
    }

    @Override
    public Encoder<byte[]> newEncoder(TableHeading heading) {
        List<String> key = heading.key();
        if (key != null) {
            return undoing(heading, key);
        }
        TableStatements statements = new TableStatements(OracleSyntax.table(heading), heading.columns());
        return new ScriptEncoder(
                (batch, row) -> statements.insert(batch, 0, row).toString());
    }

    @Override
    public Writer<byte[]> newWriter(OutputStream out, TableHeading heading) throws IOException {
        out.write(START.getBytes(StandardCharsets.UTF_8));
        return new Writer<>() {
            @Override
            public void append(byte[] part) throws IOException {
                out.write(part);
            }

            @Override
            public void finish(ScanOutcome outcome) throws IOException {
                out.write("COMMIT;\n".getBytes(StandardCharsets.UTF_8));
                out.flush();
            }

            @Override
            public List<String> notes() {
                return OracleSyntax.notes(heading, "SQL*Plus");
            }
        };
    }

    @Override
    public long size(byte[] part) {
        return part.length;
    }

    /** The columns are the operation, the later values and the earlier ones. A deleted row has its values among the later. */
    private static Encoder<byte[]> undoing(TableHeading heading, List<String> key) {
        int width = heading.columns().size() / 2;
        TableStatements statements = new TableStatements(
                OracleSyntax.table(heading), heading.columns().subList(1, 1 + width));
        return new ScriptEncoder((batch, row) -> switch (((BytesVector) batch.vector(0)).text(row)) {
            case "INSERT" -> statements.delete(batch, 1, row, key).toString();
            case "DELETE" -> statements.insert(batch, 1, row).toString();
            default -> Objects.toString(statements.update(batch, 1, 1 + width, row, key), "");
        });
    }
}
