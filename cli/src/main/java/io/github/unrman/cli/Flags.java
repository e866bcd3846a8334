package io.github.unrman.cli;

import io.github.unrman.cli.terminal.Shell;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Setting;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The command line's words for what a refusal advises. */
final class Flags {
    private Flags() {}

    static String message(Refusal refusal) {
        return refusal.wordedIn(Flags::name).getMessage();
    }

    static String name(Setting setting, @Nullable String value) {
        return value == null ? name(setting) : name(setting) + " " + Shell.command(List.of(value));
    }

    static String name(Setting setting) {
        return switch (setting) {
            case BAD_VALUES_AS_NULL -> "--on-bad-value null";
            case LOGIN -> "--user, with the password in " + LoginOptions.VARIABLE + " or a --password-file,";
            case LIST_CONTENTS, LIST_KEYS -> "`unrman inspect`";
            case LIST_TABLES -> "`unrman tables`";
            case LIST_COLUMNS, LIST_PARTITIONS -> "`unrman describe`";
            case LIST_SEGMENTS -> "`unrman segments`";
            case VERIFY -> "`unrman verify`";
            case PROBE -> "`unrman probe`";
            default -> "--" + setting.name().toLowerCase(Locale.ROOT).replace('_', '-');
        };
    }
}
