<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.brokerlab</groupId>
    <artifactId>brokerlab</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>driver-kafka-smc</artifactId>
  <description>The Kafka driver over SMC-R and SMC-D, and the proof that it used them</description>

  <dependencies>
    <dependency>
      <groupId>dev.brokerlab</groupId>
      <artifactId>driver-kafka</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.brokerlab</groupId>
      <artifactId>driver-kafka-wire</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.brokerlab</groupId>
      <artifactId>smc-sockets</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.brokerlab</groupId>
      <artifactId>embedded-kafka</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
