<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>runtime</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <baseDirectory>unrman-${project.version}</baseDirectory>
  <componentDescriptors>
    <componentDescriptor>program-content.xml</componentDescriptor>
    <componentDescriptor>package-content.xml</componentDescriptor>
  </componentDescriptors>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/runtime</directory>
      <outputDirectory>runtime</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
  </fileSets>
</assembly>
