<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.safca</groupId>
    <artifactId>safca-servers</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>safca-runtimes</artifactId>
  <packaging>pom</packaging>
  <name>Servers for the samples</name>

  <!--
    Each folder here gathers one server, at ${server.version}, and its sample in ${lib}. None is a module of the build.
    For each line of SampleServer, the class Runtimes writes a child that sets the version, and builds that.
  -->
  <properties>
    <compatibility>${maven.multiModuleProjectDirectory}/agent/compatibility</compatibility>
    <sample.module>samples</sample.module>
    <lib>${project.build.directory}/lib</lib>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>${hikari.version}</version>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>${h2.version}</version>
    </dependency>
    <!-- Spring 7 loads it, and the parent has it as provided. -->
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>${compatibility}/samples/target</directory>
        <includes>
          <include>*.jar</include>
        </includes>
        <targetPath>${lib}</targetPath>
      </resource>
      <resource>
        <directory>${compatibility}/${sample.module}/target</directory>
        <includes>
          <include>*.jar</include>
        </includes>
        <targetPath>${lib}</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>lib</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${lib}</outputDirectory>
              <includeScope>runtime</includeScope>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
