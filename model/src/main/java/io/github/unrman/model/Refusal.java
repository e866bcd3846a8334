package io.github.unrman.model;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says why a job cannot give right rows. The message names the place, the cause and what to do. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 2L;

    /** Whose problem it is. */
    public enum Kind {
        /** The environment failed: a full disk, no permission. */
        ENVIRONMENT,
        /** The request is wrong. */
        USAGE,
        /** The input cannot give this result: missing, damaged, encrypted, unsupported, a bad value. */
        INPUT,
        /** The rows cannot be shown to be committed and from one moment. */
        UNSETTLED
    }

    private final Reason reason;
    private final String[] subjects;
    private final String trouble;
    private final Remedy[] remedies;
    private final String message;

    private Refusal(
            Reason reason,
            String[] subjects,
            String trouble,
            Stream<Remedy> remedies,
            @Nullable Throwable cause,
            Remedy.Vocabulary vocabulary) {
        super(null, cause);
        this.reason = reason;
        this.subjects = subjects;
        this.trouble = trouble;
        this.remedies = remedies.distinct()
                .sorted(Comparator.comparing(Remedy::isRisky))
                .toArray(Remedy[]::new);
        this.message = message(vocabulary);
    }

    /** The problem gives the place and the cause, and names no option: that is for the remedies. */
    public static Refusal of(Reason reason, String problem, Remedy... remedies) {
        return new Refusal(reason, new String[0], problem, Stream.of(remedies), null, Remedy.Vocabulary.JAVA);
    }

    /** {@link Reason#IO_FAILED}. */
    public static Refusal environment(String problem, @Nullable Throwable cause) {
        return new Refusal(Reason.IO_FAILED, new String[0], problem, Stream.empty(), cause, Remedy.Vocabulary.JAVA);
    }

    /** {@link Reason#INVALID_REQUEST}. */
    public static Refusal usage(String problem, Remedy... remedies) {
        return of(Reason.INVALID_REQUEST, problem, remedies);
    }

    /** {@link Reason#NOT_CONSISTENT}, with the ways out that every backup has. */
    public static Refusal unsettled(String problem) {
        Remedy later = Remedy.use(Setting.AS_OF, "for a moment that those logs reach");
        return of(Reason.NOT_CONSISTENT, problem, Remedy.ADD_LOGS, later, Remedy.AS_STORED);
    }

    public Kind kind() {
        return reason.kind();
    }

    public Reason reason() {
        return reason;
    }

    /** The place and the cause, without what to do. */
    public String problem() {
        return subjects.length == 0 ? trouble : String.join(": ", subjects) + ": " + trouble;
    }

    /** What can be done, with the safe ways first. */
    public List<Remedy> remedies() {
        return List.of(remedies);
    }

    /** The same refusal, with the file, table or column that it is about put in front. */
    public Refusal about(String subject) {
        return with(Stream.concat(Stream.of(subject), Stream.of(subjects)), Stream.of(remedies), this);
    }

    /** The same refusal, with this one full name in front in place of any shorter ones for the same thing. */
    public Refusal aboutOnly(String fullName) {
        Stream<String> others = Stream.of(subjects).filter(subject -> !("." + fullName).endsWith("." + subject));
        return with(Stream.concat(Stream.of(fullName), others), Stream.of(remedies), getCause());
    }

    /** For code that carries on past a refusal: a failure of the environment would strike its next step too. */
    public void throwIfOfEnvironment() {
        if (kind() == Kind.ENVIRONMENT) {
            throw this;
        }
    }

    /** For code that carries on past one kind of refusal only. */
    public void throwUnless(Kind expected) {
        if (kind() != expected) {
            throw this;
        }
    }

    /** The same refusal, with these remedies too. */
    public Refusal advising(Remedy... more) {
        return with(Stream.of(subjects), Stream.concat(Stream.of(remedies), Stream.of(more)), getCause());
    }

    /** The same refusal, with the failure behind it. */
    public Refusal causedBy(Throwable cause) {
        return with(Stream.of(subjects), Stream.of(remedies), cause);
    }

    /** The same refusal, whose message is in another front end's words. */
    public Refusal wordedIn(Remedy.Vocabulary vocabulary) {
        Refusal worded = new Refusal(reason, subjects, trouble, Stream.of(remedies), getCause(), vocabulary);
        worded.setStackTrace(getStackTrace());
        return worded;
    }

    /** The remedies that a front end can follow, as sentences in its words. */
    public List<String> advice(Remedy.Vocabulary vocabulary) {
        return Stream.of(remedies)
                .map(remedy -> remedy.sentence(vocabulary))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The problem and the remedies, in the words of the Java API. */
    @Override
    public String getMessage() {
        return message;
    }

    private Refusal with(Stream<String> about, Stream<Remedy> ways, @Nullable Throwable cause) {
        return new Refusal(reason, about.toArray(String[]::new), trouble, ways, cause, Remedy.Vocabulary.JAVA);
    }

    private String message(Remedy.Vocabulary vocabulary) {
        String problem = problem();
        List<String> advice = advice(vocabulary);
        boolean closed = problem.endsWith(".") || problem.endsWith("?");
        return advice.isEmpty() ? problem : problem + (closed ? " " : ". ") + String.join(" ", advice);
    }
}
