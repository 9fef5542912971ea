<?xml version="1.0" encoding="UTF-8"?>
<!-- Gradle looks for a plugin's id under this name. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>docoracle</groupId>
    <artifactId>docoracle-plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>docoracle.gradle.plugin</artifactId>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>docoracle</groupId>
      <artifactId>docoracle-gradle-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
