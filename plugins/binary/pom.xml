<?xml version="1.0" encoding="UTF-8"?>
<!-- The program itself, with a classifier for its platform. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>docoracle</groupId>
    <artifactId>docoracle-plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>docoracle</artifactId>
  <packaging>pom</packaging>

  <properties>
    <docoracle.binary>${project.basedir}/../../target/release/docoracle</docoracle.binary>
    <docoracle.os>linux</docoracle.os>
    <docoracle.arch>${os.arch}</docoracle.arch>
  </properties>

  <!-- The names are those that Platform.java asks for. -->
  <profiles>
    <profile>
      <id>macos</id>
      <activation><os><family>mac</family></os></activation>
      <properties><docoracle.os>osx</docoracle.os></properties>
    </profile>
    <profile>
      <id>windows</id>
      <activation><os><family>windows</family></os></activation>
      <properties><docoracle.os>windows</docoracle.os></properties>
    </profile>
    <profile>
      <id>x86-64</id>
      <activation><os><arch>amd64</arch></os></activation>
      <properties><docoracle.arch>x86_64</docoracle.arch></properties>
    </profile>
    <profile>
      <id>arm</id>
      <activation><os><arch>aarch64</arch></os></activation>
      <properties><docoracle.arch>aarch_64</docoracle.arch></properties>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <goals>
              <goal>attach-artifact</goal>
            </goals>
            <configuration>
              <artifacts>
                <artifact>
                  <file>${docoracle.binary}</file>
                  <type>exe</type>
                  <classifier>${docoracle.os}-${docoracle.arch}</classifier>
                </artifact>
              </artifacts>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
