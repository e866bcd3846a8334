package io.github.unrman.internal.script;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** SQL*Loader's data file in UTF-8, with the control file that appends it to its table. */
public record LoaderFormat() implements OutputFormat<LoaderFormat.Part> {
    private static final int LEAST_BUFFER = 1 << 20;

    /** Rows, with the most bytes that each field takes in them. */
    public record Part(byte[] rows, int[] longest) {}

    @Override
    public String extension() {
        return "dat";
    }

    @Override
    public String companionExtension() {
        return "ctl";
    }

    @Override
    public boolean isForOracle() {
        return true;
    }

    @Override
    public Encoder<Part> newEncoder(TableHeading heading) {
        List<LoaderField> fields = fields(heading);
        return new Encoder<>() {
            private final ByteArrayOutputStream rows = new ByteArrayOutputStream();
            private int[] longest = new int[fields.size()];

            @Override
            public void add(ColumnBatch batch) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    // SQL*Loader discards a row whose fields are all empty, so each starts with one that is not.
                    rows.write('R');
                    for (int i = 0; i < fields.size(); i++) {
                        byte[] field = fields.get(i).data(batch.vector(i), row).getBytes(StandardCharsets.UTF_8);
                        longest[i] = Math.max(longest[i], field.length);
                        rows.write(',');
                        rows.writeBytes(field);
                    }
                    rows.writeBytes(LoaderField.TERMINATOR.getBytes(StandardCharsets.UTF_8));
                }
            }

            @Override
            public long size() {
                return rows.size();
            }

            @Override
            public Part finish() {
                Part part = new Part(rows.toByteArray(), longest);
                rows.reset();
                longest = new int[fields.size()];
                return part;
            }
        };
    }

    @Override
    public Writer<Part> newWriter(OutputStream out, TableHeading heading) {
        int[] longest = new int[heading.columns().size()];
        return new Writer<>() {
            @Override
            public void append(Part part) throws IOException {
                out.write(part.rows());
                Arrays.setAll(longest, i -> Math.max(longest[i], part.longest()[i]));
            }

            @Override
            public void finish(ScanOutcome outcome) throws IOException {
                out.flush();
            }

            @Override
            public String companion(String dataFile) {
                return control(heading, dataFile, longest);
            }

            @Override
            public List<String> notes() {
                return OracleSyntax.notes(heading, "SQL*Loader");
            }
        };
    }

    @Override
    public long size(Part part) {
        return part.rows().length;
    }

    private static List<LoaderField> fields(TableHeading heading) {
        return IntStream.range(0, heading.columns().size())
                .mapToObj(i -> new LoaderField(heading.columns().get(i), i + 1))
                .toList();
    }

    /** Within double quotes, a dollar sign would start a variable of the environment. */
    private static String fileName(String name) {
        String quoted = OracleSyntax.name(name);
        return name.contains("'") ? quoted : "'" + name + "'";
    }

    private static String control(TableHeading heading, String dataFile, int[] longest) {
        List<LoaderField> fields = fields(heading);
        long buffer = LEAST_BUFFER + 2 * Arrays.stream(longest).asLongStream().sum();
        return "OPTIONS (ERRORS=0, READSIZE=" + buffer + ", BINDSIZE=" + buffer + ")\n"
                + "LOAD DATA\nCHARACTERSET AL32UTF8\nBYTEORDERMARK NOCHECK\n"
                + "INFILE " + fileName(dataFile) + " \"STR X'1E1F0A'\"\n"
                + "APPEND\nPRESERVE BLANKS\nINTO TABLE " + OracleSyntax.table(heading) + "\n"
                + "FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"'\nTRAILING NULLCOLS\n(\n  UNRMAN$0 FILLER CHAR(1),\n  "
                + IntStream.range(0, fields.size())
                        .mapToObj(i -> fields.get(i).definition(longest[i]))
                        .collect(Collectors.joining(",\n  "))
                + "\n)\n";
    }
}
