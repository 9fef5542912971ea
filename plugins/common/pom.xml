<?xml version="1.0" encoding="UTF-8"?>
<!-- What both plugins do once they know their module. It knows neither Maven nor Gradle. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>docoracle</groupId>
    <artifactId>docoracle-plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>docoracle-plugin-common</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.10.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
