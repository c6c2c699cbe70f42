<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ducklakejdbc</groupId>
    <artifactId>ducklake-jdbc-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ducklake-jdbc-tck</artifactId>
  <name>DuckLake JDBC: test kit</name>
  <description>Black-box tests and the benchmark, through java.sql alone.</description>

  <dependencies>
    <dependency>
      <groupId>org.ducklakejdbc</groupId>
      <artifactId>ducklake-jdbc</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
