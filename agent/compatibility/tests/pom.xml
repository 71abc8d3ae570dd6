<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.safca</groupId>
    <artifactId>safca-servers</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>safca-server-tests</artifactId>
  <name>Tests on real servers</name>

  <!-- It starts the agent, the console and the samples from their jars, which the module order builds first. -->
  <dependencies>
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-harness</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <!-- Which lines of SampleServer the contract runs on; see SampleServer.selected. -->
    <servers>ci</servers>
  </properties>

  <build>
    <plugins>
      <!-- Before the tests, so that no download counts against a test's time limit. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <java classname="io.safca.servers.Runtimes" classpathref="maven.test.classpath" fork="true" failonerror="true">
                  <sysproperty key="project.root" value="${maven.multiModuleProjectDirectory}"/>
                  <arg value="${servers}"/>
                </java>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <id>default</id>
            <configuration>
              <systemPropertyVariables>
                <servers>${servers}</servers>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- -Djdk21.home=HOME runs some of the tests on that JDK too. -->
    <profile>
      <id>jdk21</id>
      <activation>
        <property>
          <name>jdk21.home</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <id>jdk21</id>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
                <configuration>
                  <jvm>${jdk21.home}/bin/java</jvm>
                  <reportNameSuffix>jdk21</reportNameSuffix>
                  <summaryFile>${project.build.directory}/failsafe-reports/failsafe-summary-jdk21.xml</summaryFile>
                  <!-- The contract, and what needs virtual threads. The rest run on the oldest and the newest JDK. -->
                  <includes>
                    <include>ServerContractIT</include>
                    <include>VirtualServerIT</include>
                    <include>AsyncIT</include>
                    <include>CausesIT</include>
                  </includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
