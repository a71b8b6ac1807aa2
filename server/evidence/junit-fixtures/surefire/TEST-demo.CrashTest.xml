<?xml version="1.0" encoding="UTF-8"?>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report-3.0.xsd" version="3.0" name="demo.CrashTest" time="0.038" tests="1" errors="1" skipped="0" failures="0">
  <testcase name="" classname="demo.CrashTest" time="1.104">
    <error type="java.lang.IllegalStateException"><![CDATA[java.lang.IllegalStateException
	at demo.CrashTest.start(CrashTest.java:1)
]]></error>
    <rerunError type="java.lang.IllegalStateException">
      <stackTrace><![CDATA[java.lang.IllegalStateException
	at demo.CrashTest.start(CrashTest.java:1)
]]></stackTrace>
    </rerunError>
  </testcase>
</testsuite>