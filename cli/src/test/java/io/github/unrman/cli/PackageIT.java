package io.github.unrman.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.Version;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.tde.MasterKey;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.assertj.core.util.Streams;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The package, unpacked outside the checkout. */
class PackageIT {
    private static final String NAME = "unrman-" + Version.NUMBER;
    private static final Path PACKAGE = Path.of(System.getProperty("unrman.root"), "cli/target", NAME + ".tar.gz");

    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        home = folder.resolve("my tools").resolve(NAME);
        shell("mkdir 'my tools' && tar -xzf \"$1\" -C 'my tools'").exits(0);
    }

    /** The script finds the unpacked folder in $0, and the package in $1. */
    private static Run shell(String script) throws Exception {
        ProcessBuilder shell = new ProcessBuilder("bash", "-c", script, home.toString(), PACKAGE.toString());
        shell.environment().keySet().retainAll(Set.of("PATH"));
        shell.environment().putAll(Map.of("JAVA_HOME", System.getProperty("java.home"), "HOME", folder.toString()));
        return Run.of(shell.directory(folder.toFile()));
    }

    /** Root may write anywhere, so it hands the job to the user nobody. */
    @Test
    void runsReadOnlyThroughALinkFromAPathWithSpaces() throws Exception {
        Run run = shell("""
                trap 'chmod -R u+w "$0"' EXIT
                chmod -R a-w "$0" && chmod a+rwx . && ln -s "$0/bin/unrman" link
                if [ "$(id -u)" = 0 ]; then as='setpriv --reuid=65534 --regid=65534 --clear-groups'; fi
                $as ./link export "$0/sample" --table SALES.ORDERS -o orders.parquet && head -c 4 orders.parquet
                """);
        assertThat(run.exits(0, "5,000 rows").err()).hasLineCount(1);
        assertThat(run.out()).isEqualTo("PAR1");
        assertThat(home.resolve("lib").toFile().list()).allMatch(name -> name.endsWith(".jar"));
    }

    /** The package has only a part of Bouncy Castle, so each way to protect a wallet is tried. */
    @Test
    void opensWalletsAndDecrypts() throws Exception {
        Database database = new Database("ORCL");
        database.table("APP.CARDS", "PAN VARCHAR2(19) ENCRYPT").row("4111 1111");
        database.write(folder.resolve("tde"));
        MasterKey.wallet(folder.resolve("wallet"), MasterKey.of(0));
        Files.write(folder.resolve("old.p12"), MasterKey.walletOf19("p12"));

        Run run = shell("for w in wallet/cwallet.sso wallet/ewallet.p12 old.p12; do UNRMAN_WALLET_PASSWORD="
                + MasterKey.PASSWORD + " \"$0/bin/unrman\" head tde -t CARDS --wallet $w || exit; done");

        assertThat(run.exits(0).out().lines().filter(line -> line.contains("4111 1111")))
                .hasSize(3);
    }

    @Test
    void syncsWithoutHadoop() throws Exception {
        assertThat(home.resolve("lib").toFile().list()).noneMatch(jar -> jar.contains("hadoop"));
        shell("for run in 1 2; do \"$0/bin/unrman\" sync \"$0/sample\" --table SALES.ORDERS -o lake || exit; done")
                .exits(0, "Created SHOP1.SALES.ORDERS", "(1 unchanged)");
    }

    @Test
    void theReadmesCommandsAndLinksWork() throws Exception {
        String readme = Files.readString(home.resolve("README.md"));
        String commands = readme.split("```", -1)[1];
        shell("set -e; cp -R \"$0\" copy; cd copy" + commands + "test -s orders.parquet")
                .exits(0, "5,000 rows");
        assertThat(Pattern.compile("]\\((.*?)\\)").matcher(readme).results())
                .isNotEmpty()
                .allSatisfy(link -> assertThat(home.resolve(link.group(1))).exists());
    }

    @Test
    void eachOfOurJarsIsAModuleNamedAfterItsPackage() throws Exception {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(home.resolve("lib"), "unrman-*.jar")) {
            assertThat(Streams.stream(jars).flatMap(jar -> ModuleFinder.of(jar).findAll().stream()))
                    .hasSizeGreaterThan(7)
                    .map(ModuleReference::descriptor)
                    .allMatch(module -> module.packages().contains(module.name()), "named after a package of its own");
        }
    }

    @Test
    void namesAJavaThatIsTooOld() throws Exception {
        shell("""
                mkdir -p old/bin && printf '#!/bin/sh\\necho java version \\\\"1.8.0_411\\\\" >&2' >old/bin/java
                chmod +x old/bin/java && JAVA_HOME=$PWD/old "$0/bin/unrman" --version
                """).exits(1, "older than Java 17");
    }

    @Test
    void completesOptions() throws Exception {
        Run run = shell("""
                . "$0/share/bash-completion/completions/unrman"
                COMP_LINE='unrman export --resu' COMP_WORDS=(unrman export --resu) COMP_CWORD=2
                _complete_unrman && echo "${COMPREPLY[@]}"
                """);
        assertThat(run.out()).isEqualTo("--resume\n");
    }

    @Test
    void isSmallAndAccountsForEveryLibrary() throws Exception {
        assertThat(Files.size(PACKAGE)).isLessThan(40_000_000);
        assertThat(home.resolve("bin/unrman.cmd")).content().contains("unrman-cli.jar", "\r\n");
        assertThat(home.resolve("share/man/man1/unrman.1")).content().contains("UNRMAN EXPORT", "\\-\\-as\\-stored");
        String licences = Files.readString(home.resolve("THIRD-PARTY-LICENSES.md"));
        assertThat(home.resolve("lib").toFile().list())
                .filteredOn(jar -> jar.endsWith(".jar") && !jar.startsWith("unrman-"))
                .isNotEmpty()
                .allSatisfy(jar -> assertThat(licences).contains("`" + jar + "`"));
    }
}
