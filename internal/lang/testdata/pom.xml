<?xml version="1.0"?>
<project
    xmlns="http://maven.apache.org/POM/4.0.0">
  <artifactId>pool</artifactId>
  <properties>
    <!-- The oldest that we support. -->
    <maven.compiler.release>17</maven.compiler.release>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>
</project>
