<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.safca</groupId>
    <artifactId>safca-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>safca-servers</artifactId>
  <packaging>pom</packaging>
  <name>SAFCA on real servers</name>

  <modules>
    <module>samples</module>
    <module>samples-jetty-9</module>
    <module>spring-boot</module>
    <module>incident-service</module>
    <module>tests</module>
    <module>unmanaged</module>
  </modules>

  <properties>
    <hikari.version>7.1.0</hikari.version>
    <h2.version>2.5.252</h2.version>
  </properties>
</project>
