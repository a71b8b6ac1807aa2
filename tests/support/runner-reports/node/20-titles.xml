<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="frame" time="0.004830" disabled="0" errors="0" tests="4" failures="0" skipped="0" hostname="host">
		<testsuite name="a &amp;quot;ping&amp;quot;" time="0.002085" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
			<testcase name="is short" time="0.001057" classname="test"/>
		</testsuite>
		<testsuite name="is small" time="0.000519" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
			<testcase name="at 0" time="0.000177" classname="test"/>
		</testsuite>
		<testcase name="oneline" time="0.000132" classname="test"/>
		<testcase name="reads &amp;#38;" time="0.000196" classname="test"/>
	</testsuite>
	<!-- tests 5 -->
	<!-- suites 2 -->
	<!-- pass 5 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 244.556428 -->
</testsuites>
