package io.github.unrman.s3;

import io.github.unrman.model.Refusal;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** A multipart upload, whose parts are sent on other threads. Nothing of it can be seen until it is completed. */
final class Multipart {
    private static final long COPIED_PART_BYTES = 512L << 20;

    private final S3Store store;
    private final Location to;
    private final String writeId = UUID.randomUUID().toString();
    private final String id;
    private final List<Future<CompletedPart>> parts = new ArrayList<>();
    private final Runnable undo = this::sendAbort;

    Multipart(S3Store store, Location to) {
        this.store = store;
        this.to = to;
        id = store.requests()
                .send(
                        "write",
                        to,
                        s3 -> s3.createMultipartUpload(
                                it -> it.bucket(to.bucket()).key(to.key()).metadata(Requests.metadata(writeId))))
                .uploadId();
        store.unfinished.add(undo);
    }

    /** Copies an object within the store. Unlike a plain copy, this can be conditional, and has no limit of 5 GB. */
    static void copy(S3Store store, Location from, long size, Location to, boolean overwrite) {
        Multipart upload = new Multipart(store, to);
        try {
            for (long start = 0; start < size; start += COPIED_PART_BYTES) {
                String range = "bytes=" + start + "-" + (Math.min(size, start + COPIED_PART_BYTES) - 1);
                upload.send(
                        S3Store.REQUESTS_AT_ONCE,
                        (s3, number) -> s3.uploadPartCopy(it -> it.sourceBucket(from.bucket())
                                        .sourceKey(from.key())
                                        .copySourceRange(range)
                                        .destinationBucket(to.bucket())
                                        .destinationKey(to.key())
                                        .uploadId(upload.id)
                                        .partNumber(number))
                                .copyPartResult()
                                .eTag());
            }
            upload.complete(overwrite);
        } catch (RuntimeException e) {
            upload.abort();
            throw e;
        }
    }

    int parts() {
        return parts.size();
    }

    /** Waits until fewer than {@code atOnce} parts are under way, and starts this one. */
    void add(BodyBytes bytes, int atOnce) {
        send(
                atOnce,
                (s3, number) -> s3.uploadPart(
                                it -> it.bucket(to.bucket())
                                        .key(to.key())
                                        .uploadId(id)
                                        .partNumber(number)
                                        .contentMD5(bytes.md5()),
                                bytes.body())
                        .eTag());
    }

    void complete(boolean overwrite) {
        List<CompletedPart> sent = parts.stream().map(Futures::await).toList();
        store.requests()
                .publish(
                        to,
                        writeId,
                        s3 -> s3.completeMultipartUpload(it -> it.bucket(to.bucket())
                                .key(to.key())
                                .uploadId(id)
                                .ifNoneMatch(overwrite ? null : "*")
                                .multipartUpload(all -> all.parts(sent))));
        store.unfinished.remove(undo);
    }

    /** It never fails, since that would hide why it was needed. The store's close tries once more. */
    void abort() {
        for (Future<CompletedPart> part : parts) {
            try {
                // A part that arrives after the abort would be kept.
                Futures.await(part);
            } catch (Refusal expected) {
                // It is what is being cleared up.
            }
        }
        try {
            sendAbort();
        } catch (Refusal expected) {
            // The parts cannot be seen.
        }
    }

    private void sendAbort() {
        try {
            store.requests()
                    .send(
                            "abort the upload of",
                            to,
                            s3 -> s3.abortMultipartUpload(
                                    it -> it.bucket(to.bucket()).key(to.key()).uploadId(id)));
        } catch (Refusal e) {
            if (Requests.status(e) != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
        }
        store.unfinished.remove(undo);
    }

    private void send(int atOnce, BiFunction<S3Client, Integer, String> request) {
        if (parts.size() >= atOnce) {
            Futures.await(parts.get(parts.size() - atOnce));
        }
        int number = parts.size() + 1;
        parts.add(store.threads.submit(() -> CompletedPart.builder()
                .partNumber(number)
                .eTag(store.requests().send("write", to, s3 -> request.apply(s3, number)))
                .build()));
    }
}
