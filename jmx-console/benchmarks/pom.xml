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
  <artifactId>safca-fleet-benchmarks</artifactId>
  <name>SAFCA fleet benchmarks</name>

  <dependencies>
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-console</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-demo</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- For its tables, its durations and its description of the machine. -->
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-benchmarks</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>safca-fleet-benchmarks</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Main-Class>io.safca.fleetbench.FleetBenchmarks</Main-Class>
              <Class-Path>../../target/safca.jar ../../../demo-app/target/safca-demo.jar ../../../agent/benchmarks/target/safca-benchmarks.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
