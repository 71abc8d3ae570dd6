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

  <!-- Each module gathers the samples and one version of one server in its target/lib. -->
  <modules>
    <module>tomcat-9</module>
    <module>tomcat-10</module>
    <module>tomcat-11</module>
    <module>jetty-12-0</module>
    <module>jetty-12-1</module>
    <module>undertow-2-3</module>
    <module>undertow-2-4</module>
    <module>http-server</module>
    <module>netty</module>
    <module>tomcat-standalone</module>
  </modules>

  <properties>
    <lib>${project.build.directory}/lib</lib>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-samples</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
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
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
