package io.github.unrman.cli;

import io.github.unrman.OpenOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the names of tables are looked up, and whether damage may be passed. */
final class DictionaryOptions {
    @Option(names = "--pdb", paramLabel = "NAME", description = "Only this container.")
    @Nullable
    String pdb;

    @Option(
            names = "--salvage",
            order = 31,
            description = "Take all that is intact of damaged input, as stored, and list what was lost.")
    boolean salvage;

    @Option(
            names = "--dictionary",
            paramLabel = "SOURCE",
            order = 31,
            description =
                    "Take names and columns from this older backup, where SYSTEM is lost. Rows are then as stored.")
    List<String> sources = new ArrayList<>();

    @Option(
            names = "--as-of",
            paramLabel = "TIME|SCN",
            description = "The committed rows and the columns of this moment, or of 'latest', from the archived logs.")
    @Nullable
    String asOf;

    @Option(
            names = "--xml-parser",
            paramLabel = "JAR",
            order = 31,
            description = "Oracle's xmlparserv2.jar, and again for its ojdbc17.jar: for the binary XML of 23ai.")
    List<Path> xmlParser = new ArrayList<>();

    OpenOptions applyTo(OpenOptions options) {
        return options.asOf(asOf == null ? null : Moment.point("--as-of", asOf))
                .pdb(pdb)
                .salvage(salvage)
                .xmlParser(xmlParser)
                .dictionary(sources);
    }
}
