<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.safca</groupId>
    <artifactId>safca-runtimes</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>safca-runtime-dubbo-triple</artifactId>
  <packaging>pom</packaging>
  <name>Sample on Dubbo's protocol Triple</name>

  <dependencies>
    <dependency>
      <groupId>org.apache.dubbo</groupId>
      <artifactId>dubbo</artifactId>
      <version>${server.version}</version>
    </dependency>
  </dependencies>
</project>
