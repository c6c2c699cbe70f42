<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ducklakejdbc</groupId>
    <artifactId>ducklake-jdbc-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ducklake-jdbc</artifactId>
  <name>DuckLake JDBC</name>
  <description>A JDBC driver that presents a DuckLake as an ordinary database.</description>

  <dependencies>
    <dependency>
      <groupId>org.ducklakejdbc</groupId>
      <artifactId>ducklake-jdbc-sql-rewrite</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-format-structures</artifactId>
      <version>${parquet.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <!-- The compiler needs the annotations on PostgreSQL's list of options. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
    </dependency>
    <!-- For the self-contained jar, whose private copy of SLF4J would complain of no logger. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <Automatic-Module-Name>org.ducklakejdbc</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.4.0</version>
        <executions>
          <execution>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <configuration>
          <legacyMode>true</legacyMode>
          <doclint>all,-missing</doclint>
          <detectOfflineLinks>false</detectOfflineLinks>
          <quiet>true</quiet>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/ducklake-jdbc-all.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <!-- Annotations, which nothing reads at run time. -->
                <excludes>
                  <exclude>com.google.errorprone:*</exclude>
                  <exclude>javax.annotation:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/services/java.sql.Driver</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>parquet.thrift</exclude>
                    <exclude>rr/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <!-- org.duckdb and org.sqlite keep their names, which their native code knows. -->
              <relocations>
                <relocation>
                  <pattern>com.github.benmanes.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.com.github.benmanes.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.zaxxer.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.com.zaxxer.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>net.sf.jsqlparser.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.net.sf.jsqlparser.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.parquet.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.org.apache.parquet.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.mariadb.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.org.mariadb.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.postgresql.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.org.postgresql.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.roaringbitmap.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.org.roaringbitmap.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.slf4j.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.org.slf4j.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.picocli.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>shaded.parquet.</pattern>
                  <shadedPattern>org.ducklakejdbc.shaded.shaded.parquet.</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>org.ducklakejdbc.cli.Main</mainClass>
                  <manifestEntries>
                    <Automatic-Module-Name>org.ducklakejdbc</Automatic-Module-Name>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                    <Implementation-Title>${project.name}</Implementation-Title>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer" />
                <!-- Every driver's service file is filtered out above; this puts ours back. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/services/java.sql.Driver</resource>
                  <file>${project.build.outputDirectory}/META-INF/services/java.sql.Driver</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/THIRD-PARTY.txt</resource>
                  <file>${project.basedir}/src/shade/THIRD-PARTY.txt</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LGPL-2.1.txt</resource>
                  <file>${project.basedir}/src/shade/LGPL-2.1.txt</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
