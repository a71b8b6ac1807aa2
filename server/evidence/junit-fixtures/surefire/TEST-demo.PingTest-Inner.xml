<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report-3.0.xsd" version="3.0" name="demo.PingTest$Inner" time="0.131" tests="2" errors="0" skipped="0" failures="1">
  <testcase name="twice" classname="demo.PingTest" time="0.595">
    <failure type="org.opentest4j.AssertionFailedError&#10;	at org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java"><![CDATA[org.opentest4j.AssertionFailedError
	at demo.PingTest.twice(PingTest.java:1)
]]></failure>
  </testcase>
  <testcase name="nested" classname="demo.PingTest$Inner" time="0.033"/>
</testsuite>