<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>catalystbench</groupId>
    <artifactId>harness-modules</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>course</artifactId>
  <description>The taxi data, the claims and the course's figures</description>

  <dependencies>
    <dependency>
      <groupId>catalystbench</groupId>
      <artifactId>runner</artifactId>
    </dependency>
    <dependency>
      <groupId>catalystbench</groupId>
      <artifactId>report</artifactId>
    </dependency>
  </dependencies>
</project>
