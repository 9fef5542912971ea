<?xml version="1.0" encoding="UTF-8"?>
<!-- Maven builds it, against a copy of Gradle's API from Maven Central, so that building needs no Gradle. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>docoracle</groupId>
    <artifactId>docoracle-plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>docoracle-gradle-plugin</artifactId>

  <dependencies>
    <dependency>
      <groupId>docoracle</groupId>
      <artifactId>docoracle-plugin-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gradleplugins</groupId>
      <artifactId>gradle-api</artifactId>
      <version>7.6</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.codehaus.groovy</groupId>
      <artifactId>groovy</artifactId>
      <version>3.0.13</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
