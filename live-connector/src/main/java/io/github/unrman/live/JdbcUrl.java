package io.github.unrman.live;

import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passwords out of JDBC URLs, since URLs are seen in process lists, histories and logs. */
public final class JdbcUrl {
    /** Oracle's form, in which a user and password would stand before the @. A lone slash asks for a wallet's. */
    private static final Pattern ANONYMOUS = Pattern.compile("(?is)jdbc(:\\w+){2}:(/?@[^@]*)");

    private static final Pattern SECRET_PROPERTY =
            Pattern.compile("(?i)(password|pwd|secret|access_?token)\\s*(=|%3d)");

    /** A name, or an address with brackets if it is of IPv6. */
    static final String HOST = "([\\w.-]+|\\[[\\p{XDigit}:.]+\\])";

    /** A name with nothing after it is an alias of Oracle's, and a property may name another host. */
    private static final Pattern ONE_HOST =
            Pattern.compile("(?is)(jdbc:postgresql://|jdbc(?::\\w+){2}:/?@(?:(?:tcps?:)?//)?)" + HOST
                    + "(?::(\\d{1,5}))?(/(?!/|.*[?&](?:pg)?(?:host|port|service)=).*|:[\\w$#]+(?:\\?.*)?)");

    private static final Pattern HOST_FIELD = Pattern.compile("(?i)\\(\\s*HOST\\s*=\\s*([^()\\s]+)\\s*\\)");
    private static final Pattern PORT_FIELD = Pattern.compile("(?i)\\(\\s*PORT\\s*=\\s*(\\d{1,5})\\s*\\)");

    /** Where a URL leads, and the same URL for another host and port. */
    record Address(String host, int port, BiFunction<String, Integer, String> urlAt) {
        Address {
            if (port > 0xFFFF) {
                throw noSingleAddress();
            }
        }
    }

    private JdbcUrl() {}

    static Address address(String url) {
        Matcher plain = ONE_HOST.matcher(url);
        if (plain.matches()) {
            int usual = isPostgres(url) ? 5432 : 1521;
            return new Address(
                    bare(plain.group(2)),
                    plain.group(3) == null ? usual : Integer.parseInt(plain.group(3)),
                    (host, port) -> plain.group(1) + host + ":" + port + plain.group(4));
        }
        List<MatchResult> hosts = HOST_FIELD.matcher(url).results().toList();
        List<MatchResult> ports = PORT_FIELD.matcher(url).results().toList();
        if (isPostgres(url) || hosts.size() != 1 || ports.size() != 1) {
            throw noSingleAddress();
        }
        return new Address(
                bare(hosts.get(0).group(1)),
                Integer.parseInt(ports.get(0).group(1)),
                (host, port) -> url.replace(hosts.get(0).group(), "(HOST=" + host + ")")
                        .replace(ports.get(0).group(), "(PORT=" + port + ")"));
    }

    static String bare(String host) {
        return host.replaceAll("[\\[\\]]", "");
    }

    private static Refusal noSingleAddress() {
        return Refusal.usage("through SSH, the JDBC URL must name one host and port, as the SSH server sees them:"
                + " like jdbc:oracle:thin:@//host:1521/service or jdbc:postgresql://host/database");
    }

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
