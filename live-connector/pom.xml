<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.unrman</groupId>
    <artifactId>unrman-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>unrman-live-connector</artifactId>
  <description>Reads a running database over JDBC into column batches.</description>

  <properties>
    <unrman.module>io.github.unrman.live</unrman.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-datafile-decoder</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.sshd</groupId>
      <artifactId>sshd-core</artifactId>
      <version>2.20.1</version>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>jcl-over-slf4j</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- SSHD takes Ed25519, the usual kind of key, from this or from Bouncy Castle, which is 8 MB. -->
    <dependency>
      <groupId>net.i2p.crypto</groupId>
      <artifactId>eddsa</artifactId>
      <version>0.3.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.oracle.database.jdbc</groupId>
      <artifactId>ojdbc17</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
