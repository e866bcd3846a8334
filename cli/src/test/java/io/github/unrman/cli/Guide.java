package io.github.unrman.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs a guide's commands in order, with its paths below a folder of the test's. */
final class Guide {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
    private static final Pattern PATH = Pattern.compile("/.*|[a-z-]+\\.[a-z]+");

    private final String page;
    private final Path root;
    private final Deque<String> commands = new ArrayDeque<>();
    private final Map<String, List<Object>> standIns = new HashMap<>();

    Guide(String name, Path root) throws IOException {
        this.root = root;
        page = Files.readString(Path.of(System.getProperty("unrman.root"), "docs", "guides", name + ".md"));
        blocks("sh")
                .forEach(block ->
                        commands.addAll(block.replaceAll("\\\\\\R", "").lines().toList()));
    }

    /** The page's code blocks in this language. */
    List<String> blocks(String language) {
        return Pattern.compile("(?s)```" + language + "\\R(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** For a word that a reader would change too, such as a URL. */
    void replace(String word, Object... others) {
        standIns.put(word, List.of(others));
    }

    /** Runs the next command, which must be of this name, and end as its comment says. */
    Run next(String name) {
        String[] parts = commands.remove().split("# exit ", 2);
        assertThat(parts[0]).startsWith("unrman " + name + " ");
        List<Object> words = new ArrayList<>();
        WORD.matcher(parts[0])
                .results()
                .skip(1)
                .map(word -> word.group(1) != null ? word.group(1) : word.group(2))
                .forEach(word -> words.addAll(standIns.getOrDefault(word, List.of(placed(word)))));
        return Run.unrman(words.toArray()).exits(parts.length == 1 ? 0 : Integer.parseInt(parts[1]));
    }

    void runRest() {
        while (!commands.isEmpty()) {
            next(commands.element().split(" ", 3)[1]);
        }
    }

    private String placed(String word) {
        if (word.startsWith("@")) {
            return "@" + placed(word.substring(1));
        }
        return PATH.matcher(word).matches() ? Path.of(root.toString(), word).toString() : word;
    }
}
