package io.github.unrman.s3;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.utils.Md5Utils;

/** The start of an array, as the body of a request that may be sent several times. */
record BodyBytes(byte[] array, int length) {
    RequestBody body() {
        return RequestBody.fromContentProvider(this::stream, length, "application/octet-stream");
    }

    String md5() {
        try {
            return Md5Utils.md5AsBase64(stream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ByteArrayInputStream stream() {
        return new ByteArrayInputStream(array, 0, length);
    }
}
