package io.github.unrman.cli;

import picocli.CommandLine.Mixin;

/** A command that reads a backup. */
abstract class BackupCommand extends Subcommand {
    @Mixin
    final SourceOptions sources = new SourceOptions();
}
