package io.github.unrman.iceberg;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;

/** Turns the exceptions of Iceberg's libraries into refusals. */
final class Failures {
    private Failures() {}

    static <R> R inFolder(String table, Supplier<R> job) {
        return of(Reason.IO_FAILED, "the Iceberg table " + table, job);
    }

    static <R> R inCatalog(Supplier<R> job) {
        return of(Reason.SERVER_FAILED, "the catalog", job);
    }

    private static <R> R of(Reason reason, String subject, Supplier<R> job) {
        try {
            return job.get();
        } catch (CommitFailedException | AlreadyExistsException e) {
            throw Refusal.of(
                            Reason.OUTPUT_EXISTS,
                            "another writer has changed the lake's table since this run began, so this run's change was left out",
                            Remedy.other("Run it again"))
                    .causedBy(e);
        } catch (RuntimeException e) {
            Throwable root = e;
            while (!(root instanceof Refusal) && root.getCause() != null) {
                root = root.getCause();
            }
            if (root instanceof Refusal refusal) {
                throw refusal;
            }
            String cause = e.getCause() == null ? "" : ": " + root.getMessage();
            throw Refusal.of(reason, subject + " has failed: " + e.getMessage() + cause)
                    .causedBy(e);
        }
    }
}
