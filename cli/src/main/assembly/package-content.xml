<?xml version="1.0" encoding="UTF-8"?>
<!-- What a package holds beyond the program. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <files>
    <file>
      <source>src/main/package/unrman.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>dos</lineEnding>
    </file>
    <file>
      <source>src/main/package/THIRD-PARTY-LICENSES.md</source>
    </file>
    <file>
      <source>src/main/package/README.md</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>CHANGELOG.md</include>
        <include>docs/**/*.md</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/share</directory>
      <outputDirectory>share</outputDirectory>
    </fileSet>
  </fileSets>
</component>
