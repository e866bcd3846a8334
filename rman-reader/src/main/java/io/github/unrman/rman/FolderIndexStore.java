package io.github.unrman.rman;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** An index store in a folder that only its owner can read. Entries appear whole, so processes can share it. */
public final class FolderIndexStore implements IndexStore {
    private static final long MAX_ENTRY_BYTES = 128 << 20;

    private final Path folder;

    /** The folder is made when the first entry is. */
    public FolderIndexStore(Path folder) {
        this.folder = folder;
    }

    @Override
    public byte @Nullable [] get(String key) {
        try {
            Path entry = entry(key);
            return Files.isRegularFile(entry) && Files.size(entry) <= MAX_ENTRY_BYTES
                    ? Files.readAllBytes(entry)
                    : null;
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public void put(String key, byte[] entry) {
        Path builder = folder.resolve(entry(key).getFileName() + "." + System.nanoTime() + ".tmp");
        try {
            Files.createDirectories(folder, ownerOnly("rwx------"));
            Files.createFile(builder, ownerOnly("rw-------"));
            try {
                Files.write(builder, entry);
                Files.move(builder, entry(key), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(builder);
            }
        } catch (IOException e) {
            // The next run indexes the piece again.
        }
    }

    private FileAttribute<?>[] ownerOnly(String permissions) {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    /** An entry holds its whole key, so two keys with one name cost only time. */
    private Path entry(String key) {
        CRC32C crc = new CRC32C();
        crc.update(key.getBytes(StandardCharsets.UTF_8));
        return folder.resolve(HexFormat.of()
                .toHexDigits(crc.getValue() << Integer.SIZE | Integer.toUnsignedLong(key.hashCode()))
                .concat(".index"));
    }
}
