package io.github.unrman.benchmarks.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The rows of a Parquet or CSV file as DuckDB sees them: their number, and a sum of hashes of all their values. */
record Fingerprint(long rows, String hashes) {
    static Fingerprint of(Path file) throws SQLException {
        return of(file, "hash(t)");
    }

    static void requireSum(Path file, String column, String expected) throws SQLException {
        String sum = of(file, column).hashes;
        if (!sum.equals(expected)) {
            throw new IllegalStateException(column + " adds up to " + sum + " in place of " + expected);
        }
    }

    private static Fingerprint of(Path file, String summand) throws SQLException {
        String rows =
                file.toString().endsWith(".csv") ? "read_csv(?, header = true, all_varchar = true)" : "read_parquet(?)";
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement query = connection.prepareStatement(
                        "SELECT count(*), sum(" + summand + ")::VARCHAR FROM " + rows + " t")) {
            query.setString(1, file.toString());
            try (ResultSet result = query.executeQuery()) {
                result.next();
                return new Fingerprint(result.getLong(1), String.valueOf(result.getString(2)));
            }
        }
    }

    static void requireSameBytes(Path one, Path other) throws IOException {
        long at = Files.mismatch(one, other);
        if (at >= 0) {
            throw new IllegalStateException(
                    one.getFileName() + " and " + other.getFileName() + " differ at byte " + at);
        }
    }

    static void requireRows(long exported, long expected) {
        if (exported != expected) {
            throw new IllegalStateException("the output has " + exported + " rows in place of " + expected);
        }
    }

    Fingerprint requireRows(long expected) {
        requireRows(rows, expected);
        return this;
    }

    void requireSameAs(Fingerprint other) {
        if (!equals(other)) {
            throw new IllegalStateException("the outputs differ: " + this + " and " + other);
        }
    }
}
