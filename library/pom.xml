<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.unrman</groupId>
    <artifactId>unrman-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>unrman-library</artifactId>
  <description>The public Java API.</description>

  <properties>
    <unrman.module>io.github.unrman</unrman.module>
    <maven.javadoc.skip>false</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-rman-reader</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-datafile-decoder</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-redo-replay</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-parquet-mapper</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-live-connector</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-wallet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-testdata</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
