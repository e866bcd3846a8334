package io.github.unrman.testdata.server;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** MinIO on loopback, with one bucket and throwaway keys. Neither it nor a client that it sets up contacts anything else. */
public final class LocalS3 implements AutoCloseable {
    public static final String BUCKET = "lake";
    public static final String URL = "s3://" + BUCKET;
    public static final String REGION = "us-east-1";
    public static final String KEY = "tester";

    private static final String NO_METADATA = "AWS_EC2_METADATA_DISABLED";

    private final String secret = UUID.randomUUID().toString();
    private final Path noFile;
    private final int port = Server.freePort();
    private final Server server;
    private final S3Client client;

    /** Skips the calling test where MinIO is not installed. */
    public LocalS3(Path emptyFolder) throws IOException {
        String minio = Server.program("minio").toString();
        if (!"true".equals(System.getenv(NO_METADATA))) {
            throw new IllegalStateException("set " + NO_METADATA + "=true, as the build does");
        }
        noFile = emptyFolder.resolve("none");
        ProcessBuilder command =
                new ProcessBuilder(minio, "server", "--quiet", "--address", "127.0.0.1:" + port, "data");
        command.environment().clear();
        command.environment()
                .putAll(Map.of(
                        "HOME",
                        emptyFolder.toString(),
                        "MINIO_ROOT_USER",
                        KEY,
                        "MINIO_ROOT_PASSWORD",
                        secret,
                        "MINIO_UPDATE",
                        "off",
                        "MINIO_CALLHOME_ENABLE",
                        "off",
                        "MINIO_BROWSER",
                        "off"));
        Files.createDirectories(emptyFolder.resolve("data"));
        server = new Server(command.directory(emptyFolder.toFile()), port, emptyFolder.resolve("log"));
        try {
            // It listens before it is ready.
            var patient = AwsRetryStrategy.standardRetryStrategy().toBuilder()
                    .maxAttempts(12)
                    .build();
            client = S3Client.builder()
                    .httpClientBuilder(UrlConnectionHttpClient.builder())
                    .endpointOverride(URI.create(endpoint()))
                    .forcePathStyle(true)
                    .region(Region.of(REGION))
                    .credentialsProvider(() -> AwsBasicCredentials.create(KEY, secret))
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                    .overrideConfiguration(all -> all.retryStrategy(patient))
                    .build();
            client.createBucket(it -> it.bucket(BUCKET));
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    public int port() {
        return port;
    }

    public String endpoint() {
        return "http://127.0.0.1:" + port;
    }

    public String secret() {
        return secret;
    }

    /** What another process needs, to use this server or a proxy to it. */
    public Map<String, String> environment(String endpoint) {
        return Map.of(
                "AWS_ENDPOINT_URL",
                endpoint,
                "AWS_ENDPOINT_URL_S3",
                endpoint,
                "AWS_ACCESS_KEY_ID",
                KEY,
                "AWS_SECRET_ACCESS_KEY",
                secret,
                "AWS_SESSION_TOKEN",
                "",
                "AWS_REGION",
                REGION,
                "AWS_CONFIG_FILE",
                noFile.toString(),
                "AWS_SHARED_CREDENTIALS_FILE",
                noFile.toString(),
                NO_METADATA,
                "true");
    }

    /** The same for this process. It stays set, so that nothing falls back on the SDK's defaults later. */
    public void useHere(String endpoint) {
        Map.of(
                        "aws.endpointUrl", endpoint,
                        "aws.endpointUrlS3", endpoint,
                        "aws.accessKeyId", KEY,
                        "aws.secretAccessKey", secret,
                        "aws.region", REGION,
                        "aws.configFile", noFile.toString(),
                        "aws.sharedCredentialsFile", noFile.toString())
                .forEach(System::setProperty);
    }

    /** Copies a folder's files, and gives the URL of their prefix. */
    public String upload(Path folder, String prefix) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.filter(Files::isRegularFile).forEach(file -> upload(prefix + "/" + folder.relativize(file), file));
        }
        return URL + "/" + prefix;
    }

    public void put(String key, byte[] bytes) {
        client.putObject(it -> it.bucket(BUCKET).key(key), RequestBody.fromBytes(bytes));
    }

    public byte[] get(String key) {
        return client.getObjectAsBytes(it -> it.bucket(BUCKET).key(key)).asByteArray();
    }

    public List<String> keys(String prefix) {
        return client.listObjectsV2Paginator(it -> it.bucket(BUCKET).prefix(prefix)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    /** The keys of multipart uploads that were neither completed nor aborted. */
    public List<String> openUploads() {
        return client.listMultipartUploads(it -> it.bucket(BUCKET)).uploads().stream()
                .map(MultipartUpload::key)
                .toList();
    }

    @Override
    public void close() {
        try (server) {
            client.close();
        }
    }

    private void upload(String key, Path file) {
        client.putObject(it -> it.bucket(BUCKET).key(key), file);
    }
}
