package io.github.unrman;

import japicmp.model.JApiSemanticVersionLevel;
import japicmp.model.JApiCompatibilityChangeType;
import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has japicmp hold today's classes against the released API. That is kept as text, so no jar or history is needed. */
class ReleasedApiTest {
    private static final Pattern UNIT = Pattern.compile("(?ms)^package [\\w.]+;\\R[a-z ]+ ([A-Z]\\w+).*?^}");

    @TempDir
    Path folder;

    @Test
    void programsWrittenForTheReleaseStillLink() throws IOException {
        assertThat(breaks(released())).isEmpty();
    }

    @Test
    void aRemovedMethodIsNoticed() throws IOException {
        assertThat(breaks(released().replace(" ddl()", " definition()"))).contains("REMOVED METHOD", "definition()");
    }

    private static String released() throws IOException {
        try (InputStream in = ReleasedApiTest.class.getResourceAsStream("released-api.txt")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** In japicmp's words, or empty. */
    private String breaks(String api) throws IOException {
        Path classes = compile(api);
        Path before = folder.resolve("before.jar");
        Path now = folder.resolve("now.jar");
        try (Stream<Path> files = Files.walk(classes);
                ZipOutputStream old = new ZipOutputStream(Files.newOutputStream(before));
                ZipOutputStream current = new ZipOutputStream(Files.newOutputStream(now))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = classes.relativize(file).toString().replace('\\', '/');
                old.putNextEntry(new ZipEntry(name));
                Files.copy(file, old);
                try (InputStream today = getClass().getResourceAsStream("/" + name)) {
                    if (today != null) {
                        current.putNextEntry(new ZipEntry(name));
                        today.transferTo(current);
                    }
                }
            }
        }
        Options options = Options.newDefault();
        options.setAccessModifier(AccessModifier.PUBLIC);
        options.setOutputOnlyBinaryIncompatibleModifications(true);
        options.setIgnoreMissingClasses(true);
        JarArchiveComparatorOptions comparing = JarArchiveComparatorOptions.of(options);
        // The text gives records as classes, since no source can declare a record without its constructor.
        comparing.addOverrideCompatibilityChange(new JarArchiveComparatorOptions.OverrideCompatibilityChange(
                JApiCompatibilityChangeType.SUPERCLASS_MODIFIED_INCOMPATIBLE, true, true, JApiSemanticVersionLevel.PATCH));
        List<JApiClass> compared = new JarArchiveComparator(comparing)
                .compare(new JApiCmpArchive(before.toFile(), "664cf64"), new JApiCmpArchive(now.toFile(), "now"));
        assertThat(compared).hasSizeGreaterThan(40);
        return compared.stream().allMatch(JApiClass::isBinaryCompatible)
                ? ""
                : new StdoutOutputGenerator(options, compared).generate();
    }

    private Path compile(String api) throws IOException {
        Path classes = Files.createDirectory(folder.resolve("classes"));
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classes.toString(), "-d", classes.toString()));
        for (Matcher unit = UNIT.matcher(api); unit.find(); ) {
            arguments.add(Files.writeString(folder.resolve(unit.group(1) + ".java"), unit.group()).toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        return classes;
    }
}
