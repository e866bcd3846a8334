package io.github.unrman.internal.files;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Source;
import java.util.List;

/** What stands behind {@code s3://}. It is a service, so that a job with only local files loads none of it. */
public interface ObjectStore extends AutoCloseable {
    /** The objects that an object's name, a prefix or a glob stands for. A name that stands for none is refused. */
    List<Source> find(String location);

    Destination destination(boolean overwrite);

    @Override
    void close();
}
