package io.github.unrman.iceberg;

import io.github.unrman.internal.files.IoFailure;
import io.github.unrman.internal.output.Destination;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Iceberg's access to its metadata, whose files are small enough to be held whole. It replaces no file. */
@SuppressWarnings("serial") // It never leaves this process.
final class DestinationIo implements FileIO {
    private final Destination files;

    DestinationIo(Destination files) {
        this.files = files;
    }

    /** A catalog may give a local folder as a URL, which by Iceberg's custom has nothing escaped. */
    static String nameOf(String location) {
        return location.replaceFirst("^file:/+", "/");
    }

    byte[] read(String location) {
        return files.read(nameOf(location), source -> {
            byte[] bytes = new byte[Math.toIntExact(source.size())];
            source.read(0, bytes, 0, bytes.length);
            return bytes;
        });
    }

    void write(String location, byte[] bytes) {
        String name = nameOf(location);
        String folder = name.substring(0, name.lastIndexOf('/'));
        // Preparing a folder that exists would remove what another run is writing in it.
        if (!files.exists(folder)) {
            files.prepare(folder);
        }
        try (Destination.PendingFile file = files.create(name)) {
            file.stream().write(bytes);
            file.commit(name);
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    @Override
    public InputFile newInputFile(String location) {
        return new Input(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new Output(location);
    }

    @Override
    public void deleteFile(String location) {
        files.overwriting().delete(nameOf(location));
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    private final class Input implements InputFile {
        private final String location;
        private @Nullable InputFile content;

        Input(String location) {
            this.location = location;
        }

        @Override
        public long getLength() {
            return content().getLength();
        }

        @Override
        public SeekableInputStream newStream() {
            return content().newStream();
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public boolean exists() {
            return files.exists(nameOf(location));
        }

        private InputFile content() {
            if (content == null) {
                content = new InMemoryInputFile(location, read(location));
            }
            return content;
        }
    }

    private final class Output implements OutputFile {
        private final String location;

        Output(String location) {
            this.location = location;
        }

        @Override
        public PositionOutputStream create() {
            return new PositionOutputStream() {
                private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                private boolean closed;

                @Override
                public long getPos() {
                    return bytes.size();
                }

                @Override
                public void write(int value) {
                    bytes.write(value);
                }

                @Override
                public void write(byte[] data, int offset, int length) {
                    bytes.write(data, offset, length);
                }

                @Override
                public void close() {
                    if (!closed) {
                        closed = true;
                        DestinationIo.this.write(location, bytes.toByteArray());
                    }
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return create();
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public InputFile toInputFile() {
            return newInputFile(location);
        }
    }
}
