<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>applications</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>Builds both applications at once. Each also builds alone.</description>

  <modules>
    <module>camel-main</module>
    <module>spring-boot</module>
  </modules>
</project>
