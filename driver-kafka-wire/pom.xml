<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.brokerlab</groupId>
    <artifactId>brokerlab</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>driver-kafka-wire</artifactId>
  <description>A Kafka driver that sends and reads whole record batches</description>

  <dependencies>
    <dependency>
      <groupId>dev.brokerlab</groupId>
      <artifactId>driver-kafka</artifactId>
    </dependency>
    <!-- The version that kafka-clients brings. -->
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <version>1.11.2</version>
    </dependency>
    <dependency>
      <groupId>dev.brokerlab</groupId>
      <artifactId>driver-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.brokerlab</groupId>
      <artifactId>embedded-kafka</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
