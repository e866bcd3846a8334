package io.github.unrman.spark;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.spark.util.SerializableConfiguration;

/** A file on any of Hadoop's file systems. It holds nothing open between reads, so it needs no closing. */
record HadoopFile(String name, long size, long modified, SerializableConfiguration hadoop)
        implements Source, Serializable {
    /** The files that some files, folders and globs stand for. */
    static List<HadoopFile> find(List<String> patterns, Configuration configuration) {
        SerializableConfiguration hadoop = new SerializableConfiguration(configuration);
        Map<String, HadoopFile> files = new TreeMap<>();
        for (String pattern : patterns) {
            try {
                Path path = new Path(pattern);
                FileSystem system = path.getFileSystem(configuration);
                FileStatus[] matches = system.globStatus(path);
                if (matches == null || matches.length == 0) {
                    throw Refusal.usage(pattern + ": no such file or folder");
                }
                for (FileStatus match : matches) {
                    for (RemoteIterator<LocatedFileStatus> all = system.listFiles(match.getPath(), true);
                            all.hasNext(); ) {
                        FileStatus file = all.next();
                        String name = file.getPath().toString();
                        files.put(name, new HadoopFile(name, file.getLen(), file.getModificationTime(), hadoop));
                    }
                }
            } catch (IOException e) {
                throw Refusal.environment(pattern + " cannot be listed: " + e.getMessage(), e);
            }
        }
        return List.copyOf(files.values());
    }

    @Override
    public String identity() {
        return name + " " + size + " " + modified;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        Path path = new Path(name);
        try (FSDataInputStream in = path.getFileSystem(hadoop.value()).open(path)) {
            in.readFully(position, into, offset, length);
        } catch (IOException e) {
            throw Refusal.environment(name + " cannot be read at byte " + position + ": " + e.getMessage(), e);
        }
    }
}
