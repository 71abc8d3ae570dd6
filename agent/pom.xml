<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.safca</groupId>
    <artifactId>safca-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>safca-agent</artifactId>
  <name>SAFCA agent</name>

  <properties>
    <bytebuddy.version>1.18.17</bytebuddy.version>
    <opentelemetry.version>1.66.0</opentelemetry.version>
    <tested.tomcat>11.0.29</tested.tomcat>
    <tested.jetty>12.1.15</tested.jetty>
    <tested.jboss>3.9.2</tested.jboss>
    <tested.undertow>2.4.4.Final</tested.undertow>
    <advised.vertx>4.5.27</advised.vertx>
    <advised.quarkus>3.33.2</advised.quarkus>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>${bytebuddy.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>${hdrhistogram.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>${gson.version}</version>
    </dependency>
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-http</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cel</groupId>
      <artifactId>cel</artifactId>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-exporter-otlp</artifactId>
      <version>${opentelemetry.version}</version>
      <exclusions>
        <exclusion>
          <groupId>io.opentelemetry</groupId>
          <artifactId>opentelemetry-exporter-sender-okhttp</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-exporter-common</artifactId>
      <version>${opentelemetry.version}</version>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-sdk-extension-autoconfigure</artifactId>
      <version>${opentelemetry.version}</version>
    </dependency>

    <!-- The advice for a server is compiled against it, and runs only inside the application's own copy. -->
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
      <version>${tested.tomcat}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
      <version>${tested.jetty}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.undertow</groupId>
      <artifactId>undertow-core</artifactId>
      <version>${tested.undertow}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-api</artifactId>
      <version>1.85.1</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.dubbo</groupId>
      <artifactId>dubbo</artifactId>
      <version>3.3.7</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-core</artifactId>
      <version>${advised.vertx}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-web</artifactId>
      <version>${advised.vertx}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.quarkus.resteasy.reactive</groupId>
      <artifactId>resteasy-reactive</artifactId>
      <version>${advised.quarkus}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.quarkus.resteasy.reactive</groupId>
      <artifactId>resteasy-reactive-common</artifactId>
      <version>${advised.quarkus}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-agent</artifactId>
      <version>${bytebuddy.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry.proto</groupId>
      <artifactId>opentelemetry-proto</artifactId>
      <version>1.11.0-alpha</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.safca</groupId>
      <artifactId>safca-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.tomcat</groupId>
      <artifactId>tomcat-jdbc</artifactId>
      <version>${tested.tomcat}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.apache.tomcat</groupId>
          <artifactId>tomcat-juli</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-dbcp2</artifactId>
      <version>2.14.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.threads</groupId>
      <artifactId>jboss-threads</artifactId>
      <version>${tested.jboss}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>isolated-classes</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- String concatenation through invokedynamic costs an application about 30 ms of start-up. -->
              <compilerArgs combine.children="append">
                <arg>-XDstringConcat=inline</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The executor tests weave their own JVM. -->
          <argLine>-javaagent:${settings.localRepository}/net/bytebuddy/byte-buddy-agent/${bytebuddy.version}/byte-buddy-agent-${bytebuddy.version}.jar</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/isolated-all.jar</outputFile>
              <artifactSet>
                <excludes>
                  <exclude>com.google.auto.value:*</exclude>
                  <exclude>com.google.errorprone:*</exclude>
                  <exclude>com.google.j2objc:*</exclude>
                  <exclude>io.opentelemetry:opentelemetry-sdk-logs</exclude>
                  <exclude>io.opentelemetry:opentelemetry-sdk-trace</exclude>
                </excludes>
              </artifactSet>
              <relocations>
                <!-- CEL's libraries must not choose the application's log manager: see QuietLogger. -->
                <relocation>
                  <pattern>java.util.logging.Logger</pattern>
                  <shadedPattern>io.safca.startup.QuietLogger</shadedPattern>
                </relocation>
                <!-- Renames SLF4J's system properties too, so that the application's do not reach our copy. -->
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>safca.slf4j</shadedPattern>
                </relocation>
                <!-- OpenTelemetry's agent rewrites these classes wherever it finds them by name. -->
                <relocation>
                  <pattern>io.opentelemetry</pattern>
                  <shadedPattern>safca.opentelemetry</shadedPattern>
                </relocation>
                <!-- Jolokia looks for its services on the system class path too, and would start the application's. -->
                <relocation>
                  <pattern>META-INF/jolokia/</pattern>
                  <shadedPattern>META-INF/safca-jolokia/</shadedPattern>
                </relocation>
                <!-- If it finds an interface of this name there, it warns that the two copies will clash. -->
                <relocation>
                  <pattern>org.jolokia.server.core.service.api.JolokiaService</pattern>
                  <shadedPattern>org.jolokia.server.core.service.api.IsolatedJolokiaService</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>net.bytebuddy:byte-buddy</artifact>
                  <excludes>
                    <exclude>net/bytebuddy/agent/**</exclude>
                    <exclude>net/bytebuddy/build/**</exclude>
                    <exclude>META-INF/licenses/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.apache.commons:commons-text</artifact>
                  <includes>
                    <include>org/apache/commons/text/similarity/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.webjars.npm:uplot</artifact>
                  <includes>
                    <include>**/dist/*.min.*</include>
                  </includes>
                </filter>
                <!-- Jolokia's own server and launcher stay out: see JolokiaEndpoint. -->
                <filter>
                  <artifact>org.jolokia:jolokia-agent-jvm</artifact>
                  <includes>
                    <include>org/jolokia/jvmagent/ParsedUri.class</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.jolokia:*</artifact>
                  <excludes>
                    <exclude>META-INF/jolokia/services-default</exclude>
                    <exclude>org/jolokia/server/core/osgi/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>io/safca/bootstrap/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/LICENSE*</exclude>
                    <exclude>META-INF/NOTICE*</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/services/org.slf4j.*</exclude>
                    <exclude>META-INF/services/io.opentelemetry.*</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/proguard/**</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>**/*.proto</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Everything but the entry point goes where no class path or scanner finds it: see IsolatedLoader. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <!-- The entry point must load on Java 8, to say that the agent needs 17. -->
                <delete dir="${project.build.directory}/bootstrap-classes"/>
                <mkdir dir="${project.build.directory}/bootstrap-classes"/>
                <javac srcdir="${project.build.sourceDirectory}" destdir="${project.build.directory}/bootstrap-classes"
                       includes="io/safca/bootstrap/*.java" excludes="**/package-info.java" release="8" debug="true"
                       encoding="UTF-8" classpathref="maven.compile.classpath" includeantruntime="false">
                  <compilerarg value="-Xlint:none"/>
                </javac>
                <!-- Mapping straight from the jar would open it once for each entry. -->
                <delete dir="${project.build.directory}/isolated"/>
                <unzip src="${project.build.directory}/isolated-all.jar" dest="${project.build.directory}/isolated">
                  <patternset excludes="**/package-info.class"/>
                  <globmapper from="*" to="META-INF/safca/*.isolated"/>
                </unzip>
                <delete file="${project.build.directory}/safca-agent.jar"/>
                <jar destfile="${project.build.directory}/safca-agent.jar" filesonly="true">
                  <manifest>
                    <attribute name="Premain-Class" value="io.safca.bootstrap.SafcaAgent"/>
                    <attribute name="Agent-Class" value="io.safca.bootstrap.SafcaAgent"/>
                    <attribute name="Can-Retransform-Classes" value="true"/>
                    <attribute name="Implementation-Title" value="SAFCA agent"/>
                    <attribute name="Implementation-Version" value="${project.version}"/>
                  </manifest>
                  <metainf dir="${project.basedir}/.." includes="LICENSE,NOTICE"/>
                  <fileset dir="${project.build.directory}/bootstrap-classes"/>
                  <fileset dir="${project.build.directory}/isolated"/>
                </jar>
                <jar destfile="${project.build.directory}/safca-policy-api.jar" filesonly="true">
                  <metainf dir="${project.basedir}/.." includes="LICENSE"/>
                  <zipfileset src="${project.build.directory}/isolated-all.jar" includes="io/safca/api/*"/>
                </jar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The other agents that NeighboursIT runs beside this one. -->
    <profile>
      <id>servers</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <artifactItems>
                    <artifactItem>
                      <groupId>io.opentelemetry.javaagent</groupId>
                      <artifactId>opentelemetry-javaagent</artifactId>
                      <version>2.34.0</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.jolokia</groupId>
                      <artifactId>jolokia-agent-jvm</artifactId>
                      <version>${jolokia.version}</version>
                      <classifier>javaagent</classifier>
                    </artifactItem>
                  </artifactItems>
                  <stripVersion>true</stripVersion>
                  <outputDirectory>${project.build.directory}/other-agents</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <other.agents>${project.build.directory}/other-agents</other.agents>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
