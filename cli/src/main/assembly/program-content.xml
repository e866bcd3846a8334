<?xml version="1.0" encoding="UTF-8"?>
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <files>
    <file>
      <source>src/main/sh/unrman</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>../testdata/sample</directory>
      <outputDirectory>sample</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
    </dependencySet>
  </dependencySets>
</component>
