package io.github.unrman.s3;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Sends requests with the SDK's retries, and puts their failures into words. */
final class Requests implements AutoCloseable {
    private static final int ATTEMPTS = 6;
    private static final Duration SILENCE = Duration.ofSeconds(60);
    private static final String WRITE_ID = "unrman-write";

    /** Takes the bytes of a range. It is called again, from the start, if the connection breaks. */
    interface Body {
        void read(InputStream in) throws IOException;
    }

    private final S3Client client;

    Requests() {
        try {
            S3Client usual = builder().crossRegionAccessEnabled(true).build();
            if (usual.serviceClientConfiguration().endpointOverride().isPresent()) {
                // Other stores seldom have a host name for each bucket.
                usual.close();
                client = builder().forcePathStyle(true).build();
            } else {
                client = usual;
            }
        } catch (SdkException | IllegalArgumentException | IllegalStateException e) {
            throw Refusal.of(
                            Reason.SERVER_FAILED,
                            "cannot use S3: " + e.getMessage(),
                            Remedy.other("Check AWS_REGION, AWS_PROFILE and AWS_ENDPOINT_URL"))
                    .causedBy(e);
        }
    }

    /** Other stores do not all take the SDK's own checksums or chunks. Each write has an MD5 digest instead. */
    private static S3ClientBuilder builder() {
        var retries = AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(SdkSystemSetting.AWS_MAX_ATTEMPTS.getIntegerValue().orElse(ATTEMPTS))
                .build();
        return S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder().socketTimeout(SILENCE))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .overrideConfiguration(all -> all.retryStrategy(retries));
    }

    <R> R send(String verb, Location location, Function<S3Client, R> request) {
        try {
            return request.apply(client);
        } catch (SdkException | UncheckedIOException e) {
            throw failure("cannot " + verb + " " + location + ": ", e);
        }
    }

    /** Null if there is no such object. */
    @Nullable
    StoredObject find(Location location) {
        HeadObjectResponse head = head(location);
        return head == null ? null : new StoredObject(location, head.contentLength(), head.eTag());
    }

    /** Gives the objects in and below a folder, a page at a time, for as long as the taker wants more. */
    void list(Location folder, int pageSize, Predicate<StoredObject> taker) {
        for (String token = ""; token != null; ) {
            String after = token.isEmpty() ? null : token;
            ListObjectsV2Response page = send(
                    "list",
                    folder,
                    s3 -> s3.listObjectsV2(list -> list.bucket(folder.bucket())
                            .prefix(folder.prefix())
                            .encodingType(EncodingType.URL)
                            .maxKeys(pageSize)
                            .continuationToken(after)));
            for (S3Object each : page.contents()) {
                if (!taker.test(new StoredObject(folder.at(each.key()), each.size(), each.eTag()))) {
                    return;
                }
            }
            token = Boolean.TRUE.equals(page.isTruncated())
                    ? Objects.requireNonNull(page.nextContinuationToken())
                    : null;
        }
    }

    void list(Location folder, Predicate<StoredObject> taker) {
        list(folder, 1000, taker);
    }

    /** The last parts of the names of the folders right in a folder. */
    List<String> folders(Location folder) {
        return send(
                "list",
                folder,
                s3 -> s3
                        .listObjectsV2Paginator(list -> list.bucket(folder.bucket())
                                .prefix(folder.prefix())
                                .delimiter("/")
                                .encodingType(EncodingType.URL))
                        .commonPrefixes()
                        .stream()
                        .map(each -> each.prefix()
                                .substring(
                                        folder.prefix().length(), each.prefix().length() - 1))
                        .filter(name -> !name.isEmpty())
                        .toList());
    }

    /** Reads a range of this very version. */
    void read(StoredObject object, long start, long length, Body body) {
        Location at = object.location();
        String range = start + "-" + (start + length - 1);
        boolean same = send(
                "read",
                at,
                s3 -> s3.getObject(
                        get -> get.bucket(at.bucket())
                                .key(at.key())
                                .ifMatch(object.tag())
                                .range("bytes=" + range),
                        (answer, in) -> {
                            // A store that ignored the condition or the range would give wrong bytes.
                            boolean asked = answer.contentRange() == null
                                    ? length == object.size()
                                    : answer.contentRange().equals("bytes " + range + "/" + object.size());
                            if (!asked || !unquoted(answer.eTag()).equals(unquoted(object.tag()))) {
                                in.abort();
                                return false;
                            }
                            try {
                                body.read(in);
                                return true;
                            } catch (IOException e) {
                                throw RetryableException.create("the connection broke", e);
                            }
                        }));
        if (!same) {
            throw Refusal.of(Reason.SERVER_FAILED, "cannot read " + at + ": the store sent another version or range");
        }
    }

    /** What marks an object as made by one write. */
    static Map<String, String> metadata(String writeId) {
        return Map.of(WRITE_ID, writeId);
    }

    /**
     * Sends the request that makes an object appear. If its answer is lost, the retry fails against the very object that
     * it made, so a failure counts only where the object is not of this write.
     */
    void publish(Location location, String writeId, Function<S3Client, ?> request) {
        try {
            send("write", location, request);
        } catch (Refusal e) {
            HeadObjectResponse there = head(location);
            if (there == null || !writeId.equals(there.metadata().get(WRITE_ID))) {
                throw there != null && status(e) == HttpURLConnection.HTTP_PRECON_FAILED
                        ? Destination.taken(location.toString())
                        : e;
            }
        }
    }

    void delete(Location location) {
        send(
                "delete",
                location,
                s3 -> s3.deleteObject(it -> it.bucket(location.bucket()).key(location.key())));
    }

    /** The HTTP status behind a refusal, or 0. */
    static int status(Refusal refusal) {
        return refusal.getCause() instanceof AwsServiceException answer ? answer.statusCode() : 0;
    }

    @Override
    public void close() {
        client.close();
    }

    private @Nullable HeadObjectResponse head(Location location) {
        try {
            return location.key().isEmpty()
                    ? null
                    : send(
                            "look for",
                            location,
                            s3 -> s3.headObject(
                                    it -> it.bucket(location.bucket()).key(location.key())));
        } catch (Refusal e) {
            if (status(e) == HttpURLConnection.HTTP_NOT_FOUND) {
                return null;
            }
            throw e;
        }
    }

    private static Refusal failure(String lead, RuntimeException failure) {
        String cause = String.valueOf(failure.getMessage());
        List<Remedy> remedies = List.of();
        if (failure instanceof AwsServiceException answer) {
            String code = answer.awsErrorDetails().errorCode();
            cause = code == null
                    ? "the store answered " + answer.statusCode()
                    : answer.awsErrorDetails().errorMessage() + " (" + code + ")";
            if ("InvalidObjectState".equals(code) || "NotRestored".equals(code)) {
                cause = "it is archived";
                remedies = List.of(Remedy.other("Restore it in the store first, as with aws s3api restore-object"));
            } else if (answer.statusCode() == HttpURLConnection.HTTP_PRECON_FAILED) {
                cause = "it was replaced while this job ran";
            } else if (answer.statusCode() == HttpURLConnection.HTTP_FORBIDDEN) {
                remedies = List.of(Remedy.other("Check the credentials, and what the bucket's policy allows them"));
            }
        } else if (cause.startsWith("Unable to load credentials")) {
            cause = "there are no credentials";
            remedies = List.of(Remedy.other("Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"));
        }
        return Refusal.of(Reason.SERVER_FAILED, lead + cause, remedies.toArray(Remedy[]::new))
                .causedBy(failure);
    }

    private static String unquoted(@Nullable String tag) {
        return String.valueOf(tag).replace("\"", "");
    }
}
