<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report-3.0.xsd" version="3.0" name="demo.FrameTest" time="0.384" tests="4" errors="1" skipped="0" failures="2">
  <testcase name="masksExtended" classname="demo.FrameTest" time="0.067">
    <failure type="org.opentest4j.AssertionFailedError&#10;	at org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java"><![CDATA[org.opentest4j.AssertionFailedError
	at demo.FrameTest.masksExtended(FrameTest.java:1)
]]></failure>
    <rerunFailure type="org.opentest4j.AssertionFailedError&#10;	at org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java">
      <stackTrace><![CDATA[org.opentest4j.AssertionFailedError
	at demo.FrameTest.masksExtended(FrameTest.java:1)
]]></stackTrace>
    </rerunFailure>
  </testcase>
  <testcase name="errored" classname="demo.FrameTest" time="0.112">
    <error type="java.lang.IllegalStateException"><![CDATA[java.lang.IllegalStateException
	at demo.FrameTest.errored(FrameTest.java:1)
]]></error>
    <rerunError type="java.lang.IllegalStateException">
      <stackTrace><![CDATA[java.lang.IllegalStateException
	at demo.FrameTest.errored(FrameTest.java:1)
]]></stackTrace>
    </rerunError>
  </testcase>
  <testcase name="size(int)[1]" classname="demo.FrameTest" time="0.794"/>
  <testcase name="size(int)[2]" classname="demo.FrameTest" time="0.069">
    <failure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <1> but was: <2>
	at demo.FrameTest.size(FrameTest.java:1)
]]></failure>
    <rerunFailure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">
      <stackTrace><![CDATA[org.opentest4j.AssertionFailedError: expected: <1> but was: <2>
	at demo.FrameTest.size(FrameTest.java:1)
]]></stackTrace>
    </rerunFailure>
  </testcase>
  <testcase name="text(String)[1]" classname="demo.FrameTest" time="0.025"/>
  <testcase name="text(String)[2]" classname="demo.FrameTest" time="0.005"/>
  <testcase name="flaky" classname="demo.FrameTest" time="0.036">
    <flakyFailure message="expected: &lt;1&gt; but was: &lt;0&gt;" type="org.opentest4j.AssertionFailedError">
      <stackTrace><![CDATA[org.opentest4j.AssertionFailedError: expected: <1> but was: <0>
	at demo.FrameTest.flaky(FrameTest.java:1)
]]></stackTrace>
    </flakyFailure>
  </testcase>
  <testcase name="masks" classname="demo.FrameTest" time="0.028"/>
  <testcase name="twice" classname="demo.FrameTest" time="0.029"/>
  <testcase name="skipped" classname="demo.FrameTest" time="0.0">
    <skipped message="void demo.FrameTest.skipped() is @Disabled"/>
  </testcase>
</testsuite>