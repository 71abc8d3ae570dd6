<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.safca</groupId>
    <artifactId>safca-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>
  <artifactId>safca-harness</artifactId>
  <name>SAFCA harness for real servers</name>

  <!-- The benchmarks use it too, so every build has it. It downloads no server. -->
  <dependencies>
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-testkit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The test kit needs it, and the parent has it for tests only. -->
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>${awaitility.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
