package io.github.unrman.internal.output;

import io.github.unrman.internal.output.Manifest.Hashed;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** SQL*Loader's control files in a manifest. They decide what their data files mean. */
public final class ControlFiles {
    static final String FIELD = "controlFiles";

    private ControlFiles() {}

    /**
     * The field that lists those beside some outputs, or no field if there are none.
     *
     * @param prefix leads from the names in the manifest to those in the destination
     */
    public static Map<String, Object> beside(Destination destination, String prefix, Stream<String> outputs) {
        List<Hashed> files = outputs.filter(output -> Extensions.of(output).equalsIgnoreCase("dat"))
                .map(output -> Extensions.replace(output, "ctl"))
                .filter(name -> destination.exists(prefix + name))
                .map(name -> {
                    Hashed hashed = Manifest.hash(destination, prefix + name);
                    return new Hashed(name, hashed.bytes(), hashed.sha256());
                })
                .toList();
        return files.isEmpty() ? Map.of() : Map.of(FIELD, files);
    }
}
