package io.github.unrman.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://db/lake?ssl=false | db | 5432 | jdbc:postgresql://near:9/lake?ssl=false
            jdbc:postgresql://[::1]:6432/lake   | ::1 | 6432 | jdbc:postgresql://near:9/lake
            jdbc:oracle:thin:@//db/shop         | db | 1521 | jdbc:oracle:thin:@//near:9/shop
            jdbc:oracle:thin:@db:1522:ORCL      | db | 1522 | jdbc:oracle:thin:@near:9:ORCL
            jdbc:oracle:thin:/@tcps://db.a:2484/s | db.a | 2484 | jdbc:oracle:thin:/@tcps://near:9/s
            jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(port = 7)(Host = db))(CONNECT_DATA=(SID=A))) | db | 7 | jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(PORT=9)(HOST=near))(CONNECT_DATA=(SID=A)))
            """)
    void findsAndReplacesTheAddress(String url, String host, int port, String moved) {
        JdbcUrl.Address address = JdbcUrl.address(url);
        assertThat(address.host()).isEqualTo(host);
        assertThat(address.port()).isEqualTo(port);
        assertThat(address.urlAt().apply("near", 9)).isEqualTo(moved);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:oracle:thin:@shop_high?TNS_ADMIN=/etc/wallet",
                "jdbc:oracle:thin:@//a,b:1521/shop",
                "jdbc:oracle:thin:@ldap://a:389/shop",
                "jdbc:oracle:thin:@(ADDRESS_LIST=(ADDRESS=(HOST=a)(PORT=1))(ADDRESS=(HOST=b)(PORT=1)))",
                "jdbc:postgresql://a:1,b:2/lake",
                "jdbc:postgresql://a/lake?host=b",
                "jdbc:postgresql://a:99999/lake",
                "jdbc:postgresql:lake"
            })
    void refusesAUrlThatCouldLeadAroundATunnel(String url) {
        assertThatThrownBy(() -> JdbcUrl.address(url)).hasMessageContaining("one host");
    }
}
