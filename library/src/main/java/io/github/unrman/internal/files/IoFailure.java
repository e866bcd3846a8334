package io.github.unrman.internal.files;

import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts the operating system's errors into words. */
public final class IoFailure {
    interface Change {
        void make() throws IOException;
    }

    private IoFailure() {}

    /** Makes a change to a file or folder, and refuses if it fails. */
    static void write(Object file, Change change) {
        try {
            change.make();
        } catch (IOException e) {
            throw writing(file, e);
        }
    }

    public static Refusal reading(Object file, IOException failure) {
        return Refusal.environment("cannot read " + file + ": " + cause(failure), failure);
    }

    public static Refusal writing(Object file, IOException failure) {
        return Refusal.environment("cannot write " + file + ": " + cause(failure), failure);
    }

    private static String cause(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "No such file or folder";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? failure.getClass().getSimpleName() : reason;
    }
}
