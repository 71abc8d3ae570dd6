<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.safca</groupId>
    <artifactId>safca-runtimes</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>safca-runtime-tomcat-standalone</artifactId>
  <packaging>pom</packaging>
  <name>Sample on stand-alone Tomcat</name>

  <properties>
    <lib>${project.build.directory}/tomcat/webapps/ROOT/WEB-INF/lib</lib>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>distribution</id>
            <phase>package</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.tomcat</groupId>
                  <artifactId>tomcat</artifactId>
                  <version>${server.version}</version>
                  <type>tar.gz</type>
                  <excludes>*/webapps/**</excludes>
                  <outputDirectory>${project.build.directory}/tomcat</outputDirectory>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.RegExpFileMapper">
                      <pattern>^[^/]+/</pattern>
                      <replacement>./</replacement>
                    </fileMapper>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
