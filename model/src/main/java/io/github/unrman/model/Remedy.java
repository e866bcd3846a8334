package io.github.unrman.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One way past a {@link Refusal}.
 *
 * @param setting the option or listing that it points to, if any
 * @param value what to set that option to, if that is known
 * @param detail the rest of the sentence, which names no option
 */
public record Remedy(
        Action action, @Nullable Setting setting, @Nullable String value, String detail) implements Serializable {

    public static final Remedy ADD_GOOD_COPY = add("the missing piece or a good copy");
    public static final Remedy ADD_LOGS = add("the archived logs that cover the backup");
    public static final Remedy ADD_OLDER_BACKUP = add("an older backup");
    public static final Remedy ADD_LATER_BACKUP = add("a later backup");
    public static final Remedy SALVAGE = use(Setting.SALVAGE, "for what is intact");
    public static final Remedy AS_STORED =
            use(Setting.AS_STORED, "to take the rows as the blocks hold them, committed or not");

    /** What the user is to do. */
    public enum Action {
        /** Add files to the sources. */
        ADD,
        /** Set an option. */
        USE,
        /** Leave an option out. */
        OMIT,
        /** Look at a listing. */
        SEE,
        /** Something outside this program, such as making room on a disk. */
        OTHER
    }

    /** A front end's names for settings. */
    @FunctionalInterface
    public interface Vocabulary {
        Vocabulary JAVA = Setting::inJava;

        /** How its user writes this setting, with the value if there is one; or null if it has no such setting. */
        @Nullable
        String name(Setting setting, @Nullable String value);
    }

    /** "Add {@code sources}." */
    public static Remedy add(String sources) {
        return new Remedy(Action.ADD, null, null, sources);
    }

    /** "Use {@code setting} {@code purpose}.", where the purpose is such as "to choose one". */
    public static Remedy use(Setting setting, String purpose) {
        return new Remedy(Action.USE, setting, null, purpose);
    }

    /** "Use {@code setting} {@code value} {@code purpose}." The purpose may be empty. */
    public static Remedy use(Setting setting, Object value, String purpose) {
        return new Remedy(Action.USE, setting, value.toString(), purpose);
    }

    /** "Leave out {@code setting}." */
    public static Remedy omit(Setting setting) {
        return new Remedy(Action.OMIT, setting, null, "");
    }

    /** "{@code listing} {@code shows}.", where that is such as "lists the tables". */
    public static Remedy see(Setting listing, String shows) {
        return new Remedy(Action.SEE, listing, null, shows);
    }

    /** A whole sentence, without its full stop. */
    public static Remedy other(String sentence) {
        return new Remedy(Action.OTHER, null, null, sentence);
    }

    /** Whether following it gives up rows, values, files or the proof that the rows are right. */
    public boolean isRisky() {
        return action == Action.USE && setting != null && setting.isRisky();
    }

    /** As a sentence, or null if this front end cannot follow it. */
    public @Nullable String sentence(Vocabulary vocabulary) {
        String name = setting == null ? "" : vocabulary.name(setting, value);
        if (name == null) {
            return null;
        }
        String start = switch (action) {
            case ADD -> "Add";
            case USE -> "Use " + name;
            case OMIT -> "Leave out " + name;
            case SEE, OTHER -> name;
        };
        return (start + " " + detail).strip() + ".";
    }
}
