package io.github.unrman.iceberg;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table with no catalog, laid out as Iceberg's specification has it for file systems. To commit is to take
 * the name {@code metadata/vN.metadata.json} of the next, which only one writer can.
 */
final class FolderOperations implements TableOperations {
    static final String HINT = "version-hint.text";

    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern VERSION = Pattern.compile("(?s).*[/\\\\]v(\\d{1,9})\\.metadata\\.json");

    private final Destination files;
    private final DestinationIo io;
    private final String location;
    private final String hintFile;
    private int version;
    private @Nullable MetadataHead head;
    private @Nullable TableMetadata current;

    FolderOperations(Destination files, String location) {
        this.files = files;
        this.location = location;
        io = new DestinationIo(files);
        hintFile = metadataFileLocation(HINT);
        int hinted = hint();
        version = hinted > 0 ? hinted : highestListed();
        while (files.exists(fileOf(version + 1))) {
            version++;
        }
        if (version > 0) {
            head = MetadataHead.parse(io.read(fileOf(version)));
            if (!DestinationIo.nameOf(head.location()).equals(location)) {
                throw Refusal.usage(
                        "the table in " + location + " was written as " + head.location()
                                + ", and Iceberg names its files by their whole paths",
                        Remedy.other("Use that path, or start a new warehouse"));
            }
        }
        // A run was killed between its commit and its hint, and some readers look no further.
        if (version != hinted) {
            writeHint();
        }
    }

    /** Of the version that it found. Null if there is no table yet. */
    @Nullable
    MetadataHead head() {
        return head;
    }

    @Override
    public synchronized @Nullable TableMetadata current() {
        if (current == null && version > 0) {
            current = TableMetadataParser.read(io, fileOf(version));
        }
        return current;
    }

    /** Files are written for one version, so a newer one must fail their commit. */
    @Override
    public @Nullable TableMetadata refresh() {
        return current();
    }

    @Override
    public synchronized void commit(@Nullable TableMetadata base, TableMetadata metadata) {
        try {
            io.write(fileOf(version + 1), TableMetadataParser.toJson(metadata).getBytes(StandardCharsets.UTF_8));
        } catch (Refusal e) {
            if (e.reason() == Reason.OUTPUT_EXISTS && !holds(version + 1, metadata)) {
                throw new CommitFailedException(e, "Version %d exists", version + 1);
            } else if (e.reason() != Reason.OUTPUT_EXISTS) {
                throw e;
            }
        }
        version++;
        current = metadata;
        writeHint();
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return location + "/metadata/" + fileName;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(location, Map.of());
    }

    /** A request that was sent again, after its answer was lost, finds the name taken by itself. */
    private boolean holds(int number, TableMetadata metadata) {
        return new String(io.read(fileOf(number)), StandardCharsets.UTF_8).equals(TableMetadataParser.toJson(metadata));
    }

    private String fileOf(int number) {
        return metadataFileLocation("v" + number + ".metadata.json");
    }

    private int hint() {
        String text = files.exists(hintFile) ? new String(io.read(hintFile), StandardCharsets.UTF_8).strip() : "";
        return NUMBER.matcher(text).matches() ? Integer.parseInt(text) : 0;
    }

    private int highestListed() {
        List<String> names = new ArrayList<>();
        files.list(location + "/metadata", names::add);
        return names.stream()
                .map(VERSION::matcher)
                .filter(Matcher::matches)
                .mapToInt(name -> Integer.parseInt(name.group(1)))
                .max()
                .orElse(0);
    }

    private void writeHint() {
        try {
            new DestinationIo(files.overwriting())
                    .write(hintFile, Integer.toString(version).getBytes(StandardCharsets.UTF_8));
        } catch (Refusal e) {
            // Any other kind would tell the caller that the commit failed, and that its files may go.
            throw e.kind() == Refusal.Kind.ENVIRONMENT ? e : Refusal.environment(e.problem(), e);
        }
    }
}
