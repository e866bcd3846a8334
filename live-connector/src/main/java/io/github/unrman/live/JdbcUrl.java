package io.github.unrman.live;

import io.github.unrman.model.Refusal;
import java.util.regex.Pattern;

/** Keeps passwords out of JDBC URLs, since URLs are seen in process lists, histories and logs. */
public final class JdbcUrl {
    /** Oracle's form, in which a user and password would stand before the @. A lone slash asks for a wallet's. */
    private static final Pattern ANONYMOUS = Pattern.compile("(?is)jdbc(:\\w+){2}:(/?@[^@]*)");

    private static final Pattern SECRET_PROPERTY =
            Pattern.compile("(?i)(password|pwd|secret|access_?token)\\s*(=|%3d)");

    private JdbcUrl() {}

    static boolean isPostgres(String url) {
        return url.strip().startsWith("jdbc:postgresql:");
    }

    /** Refuses a URL that may hold a password. The message repeats none of it. */
    public static void check(String url) {
        if (!(isPostgres(url)
                        ? !url.split("\\?", 2)[0].contains("@")
                        : ANONYMOUS.matcher(url.strip()).matches())
                || SECRET_PROPERTY.matcher(url).find()) {
            throw Refusal.usage(
                    "a JDBC URL must be like jdbc:oracle:thin:@//host:1521/service or jdbc:postgresql://host/database, with no user or password in it",
                    JdbcServer.GIVE_LOGIN);
        }
    }
}
