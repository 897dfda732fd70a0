<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>bin</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>bin/spoor</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${lib}/spoor-cli.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <!-- Not the checkout's own, into which its user may have written passwords. -->
    <file>
      <source>src/assembly/application.properties</source>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <!-- Not target/lib, which keeps the jars of earlier builds. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>

  <fileSets>
    <!-- A checkout is a home. The samples are named, so that what its user has added to it stays out. -->
    <fileSet>
      <directory>${project.basedir}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>processors/README.md</include>
        <include>processors/examples/**</include>
        <include>processors/uselessdata.js</include>
        <include>routes/examples/**</include>
        <include>routes/shop.yaml</include>
        <include>src/applications/**</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/state/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/reports/apidocs</directory>
      <outputDirectory>docs/javadoc</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>
</assembly>
