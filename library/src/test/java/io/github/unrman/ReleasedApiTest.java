package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javassist.bytecode.AccessFlag;
import javassist.bytecode.ClassFile;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has japicmp hold today's classes against the released API. That is kept as text, so no jar or history is needed. */
class ReleasedApiTest {
    private static final Pattern UNIT = Pattern.compile("(?ms)^package [\\w.]+;\\R[a-z ]+ ([A-Z]\\w+).*?^}");

    @TempDir
    Path folder;

    @Test
    void programsWrittenForTheReleaseStillLink() throws Exception {
        assertThat(breaks(released())).isEmpty();
    }

    @Test
    void aRemovedMethodIsNoticed() throws Exception {
        assertThat(breaks(released().replace(" ddl()", " definition()")))
                .containsExactly("METHOD_REMOVED io.github.unrman.Table definition");
    }

    private static String released() throws Exception {
        try (InputStream in = ReleasedApiTest.class.getResourceAsStream("released-api.txt")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private List<String> breaks(String api) throws Exception {
        Path classes = compile(api);
        Path before = folder.resolve("before.jar");
        Path now = folder.resolve("now.jar");
        Set<String> added = new HashSet<>();
        try (Stream<Path> files = Files.walk(classes);
                ZipOutputStream old = new ZipOutputStream(Files.newOutputStream(before));
                ZipOutputStream current = new ZipOutputStream(Files.newOutputStream(now))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = classes.relativize(file).toString().replace('\\', '/');
                ClassFile released = parse(Files.readAllBytes(file));
                released.getMethods().removeIf(method -> !AccessFlag.isPublic(method.getAccessFlags()));
                ClassFile today = addWithInterfaces(released.getName(), current, added);
                // The text gives records as classes, since no source can declare one without its constructor.
                if (today != null && today.getSuperclass().equals(Record.class.getName())) {
                    released.setSuperclass(Record.class.getName());
                }
                old.putNextEntry(new ZipEntry(name));
                released.write(new DataOutputStream(old));
            }
        }
        Options options = Options.newDefault();
        options.setAccessModifier(AccessModifier.PUBLIC);
        options.setIgnoreMissingClasses(true);
        List<JApiClass> compared = new JarArchiveComparator(JarArchiveComparatorOptions.of(options))
                .compare(new JApiCmpArchive(before.toFile(), "664cf64"), new JApiCmpArchive(now.toFile(), "now"));
        assertThat(compared).hasSizeGreaterThan(40);
        List<String> breaks = new ArrayList<>();
        for (JApiClass type : compared) {
            Stream.of(
                            List.of(type, type.getSuperclass()),
                            type.getInterfaces(),
                            type.getConstructors(),
                            type.getMethods(),
                            type.getFields())
                    .<JApiCompatibility>flatMap(List::stream)
                    .forEach(part -> part.getCompatibilityChanges().stream()
                            .filter(change -> !change.isBinaryCompatible())
                            .forEach(change -> breaks.add(change.getType() + " " + type.getFullyQualifiedName()
                                    + (part instanceof JApiBehavior member ? " " + member.getName() : ""))));
        }
        return breaks;
    }

    /** A method may have moved into an interface. Null if the class is gone. */
    private ClassFile addWithInterfaces(String name, ZipOutputStream jar, Set<String> added) throws Exception {
        String entry = name.replace('.', '/') + ".class";
        try (InputStream in = getClass().getResourceAsStream("/" + entry)) {
            if (in == null) {
                return null;
            }
            ClassFile type = parse(in.readAllBytes());
            if (name.startsWith("io.github.unrman.") && added.add(name)) {
                jar.putNextEntry(new ZipEntry(entry));
                type.write(new DataOutputStream(jar));
                for (String each : type.getInterfaces()) {
                    addWithInterfaces(each, jar, added);
                }
            }
            return type;
        }
    }

    private static ClassFile parse(byte[] bytes) throws Exception {
        return new ClassFile(new DataInputStream(new ByteArrayInputStream(bytes)));
    }

    private Path compile(String api) throws Exception {
        Path classes = Files.createDirectory(folder.resolve("classes"));
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-cp", classes.toString(), "-d", classes.toString()));
        for (Matcher unit = UNIT.matcher(api); unit.find(); ) {
            arguments.add(Files.writeString(folder.resolve(unit.group(1) + ".java"), unit.group())
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        return classes;
    }
}
