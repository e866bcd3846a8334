package io.github.unrman.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Only the command line knows its flags. */
class FlagsTest {
    private static final Set<String> MAY_NAME_FLAGS = Set.of("cli", "benchmarks", "testdata");
    private static final Pattern FLAG_IN_A_STRING = Pattern.compile("\"[^\"]*((?<![\\w-])--[a-z]{2}|`unrman )");

    @Test
    void everySettingIsAnOptionOrACommand() {
        Set<String> known = new HashSet<>();
        Stream.of(Commands.parserFor(), Commands.parserFor("export", "--jdbc"))
                .forEach(parser -> parser.getSubcommands().forEach((name, command) -> {
                    known.add("`unrman " + name + "`");
                    known.addAll(command.getCommandSpec().optionsMap().keySet());
                }));
        assertThat(Stream.of(Setting.values())
                        .map(setting -> Flags.name(setting).replaceFirst("^(--[a-z-]+).*", "$1")))
                .isSubsetOf(known);
    }

    @Test
    void noTextBelowTheCommandLineNamesAFlag() throws IOException {
        Path root = Path.of(System.getProperty("unrman.root"));
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> modules = Files.list(root)) {
            for (Path module : modules.toList()) {
                Path main = module.resolve("src/main/java");
                if (Files.isDirectory(main)
                        && !MAY_NAME_FLAGS.contains(module.getFileName().toString())) {
                    try (Stream<Path> files = Files.walk(main)) {
                        files.filter(Files::isRegularFile).forEach(sources::add);
                    }
                }
            }
        }
        List<String> offenders = new ArrayList<>();
        for (Path source : sources) {
            Files.readAllLines(source).stream()
                    .filter(FLAG_IN_A_STRING.asPredicate())
                    .forEach(line -> offenders.add(source.getFileName() + ": " + line.strip()));
        }
        assertThat(sources).hasSizeGreaterThan(100);
        assertThat(offenders).isEmpty();
    }
}
