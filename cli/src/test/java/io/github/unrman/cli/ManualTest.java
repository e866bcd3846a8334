package io.github.unrman.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
    private static final Path ROOT =
            Path.of(System.getProperty("unrman.root")).toAbsolutePath().normalize();
    private static final Path README = ROOT.resolve("README.md");

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(pages("docs"));
        pages.addAll(List.of(README, ROOT.resolve("CHANGELOG.md"), ROOT.resolve("testdata/README.md")));
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (String link : links(page)) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
                    broken.add(ROOT.relativize(page) + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        assertThat(pages("docs"))
                .isNotEmpty()
                .isSubsetOf(links(README).stream().map(ROOT::resolve).toList());
    }

    @Test
    void theReferenceNamesEveryOption() throws IOException {
        List<String> documented = new ArrayList<>(List.of("--help"));
        for (Path page : pages("docs/reference")) {
            documented.addAll(all("(--[a-z-]+)", Files.readString(page)));
        }
        List<String> commands =
                all("(?m)^  ([a-z]+)  +[A-Z]", Run.unrman("help").out());
        assertThat(commands).contains("export", "probe");
        for (String command : commands) {
            assertThat(all(
                            "(?m)^  (?:-., |    )(--[a-z-]+)",
                            Run.unrman("help", command).out()))
                    .filteredOn(option -> !documented.contains(option))
                    .as("options of " + command + " that docs/reference lacks")
                    .isEmpty();
        }
    }

    private static List<Path> pages(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    private static List<String> links(Path page) throws IOException {
        return all("]\\((?!https?:)([^)]+)\\)", prose(page).replaceAll("`[^`\\n]*`", ""));
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Path page) throws IOException {
        return all("(?m)^#+ (.*)", prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?s)```.*?```", "");
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
