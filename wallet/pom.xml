<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.unrman</groupId>
    <artifactId>unrman-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>unrman-wallet</artifactId>
  <description>Reads Oracle's wallet files. Its jar includes the parts of Bouncy Castle that it uses.</description>

  <properties>
    <unrman.module>io.github.unrman.wallet</unrman.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-model</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
      <version>1.87</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.github.unrman</groupId>
      <artifactId>unrman-testdata</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!--
    Bouncy Castle is 7 MB, and a wallet needs its ASN.1 and key derivation only. Those need no signed provider. They
    are moved to a package of ours, so that SSHD and Spark do not take them for the whole. The jar is made right after
    compiling, so that the other modules get it in every phase.
  -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>process-classes</phase>
            <configuration>
              <forceCreation>true</forceCreation>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>org.bouncycastle:*</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>org.bouncycastle</pattern>
                  <shadedPattern>io.github.unrman.wallet.bouncycastle</shadedPattern>
                </relocation>
              </relocations>
              <!-- All that the classes we call refer to. minimizeJar would keep the whole provider, as a service. -->
              <filters>
                <filter>
                  <artifact>org.bouncycastle:*</artifact>
                  <includes>
                    <include>org/bouncycastle/asn1/*</include>
                    <include>org/bouncycastle/asn1/nist/*</include>
                    <include>org/bouncycastle/asn1/pkcs/*</include>
                    <include>org/bouncycastle/asn1/x509/AlgorithmIdentifier.class</include>
                    <include>org/bouncycastle/asn1/x509/DigestInfo.class</include>
                    <include>org/bouncycastle/asn1/x509/X509ObjectIdentifiers.class</include>
                    <include>org/bouncycastle/asn1/x9/*</include>
                    <include>org/bouncycastle/internal/asn1/misc/*</include>
                    <include>org/bouncycastle/crypto/*</include>
                    <include>org/bouncycastle/crypto/constraints/*</include>
                    <include>org/bouncycastle/crypto/digests/*</include>
                    <include>org/bouncycastle/crypto/generators/PKCS*</include>
                    <include>org/bouncycastle/crypto/macs/HMac*</include>
                    <include>org/bouncycastle/crypto/params/*</include>
                    <include>org/bouncycastle/crypto/util/DigestFactory*</include>
                    <include>org/bouncycastle/math/*</include>
                    <include>org/bouncycastle/math/ec/*</include>
                    <include>org/bouncycastle/math/ec/endo/*</include>
                    <include>org/bouncycastle/math/ec/rfc*/*</include>
                    <include>org/bouncycastle/math/field/*</include>
                    <include>org/bouncycastle/math/raw/*</include>
                    <include>org/bouncycastle/util/*</include>
                    <include>org/bouncycastle/util/encoders/*</include>
                    <include>org/bouncycastle/util/io/*</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
