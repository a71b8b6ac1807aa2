<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="frame" time="0.007958" disabled="0" errors="0" tests="4" failures="0" skipped="0" timestamp="2026-12-29T21:14:44.615Z" hostname="host">
		<testsuite name="a &quot;ping&quot;" time="0.002866" disabled="0" errors="0" tests="1" failures="0" skipped="0" timestamp="2026-12-29T21:14:44.618Z" hostname="host">
			<testcase name="is short" time="0.001044" classname="frame.a &quot;ping&quot;" file="/project/titles.test.mjs"/>
		</testsuite>
		<testsuite name="is small" time="0.000671" disabled="0" errors="0" tests="1" failures="0" skipped="0" timestamp="2026-12-29T21:14:44.621Z" hostname="host">
			<testcase name="at 0" time="0.000177" classname="frame.is small" file="/project/titles.test.mjs"/>
		</testsuite>
		<testcase name="one&#10;line" time="0.000148" classname="frame" file="/project/titles.test.mjs"/>
		<testcase name="reads &#38;" time="0.002823" classname="frame" file="/project/titles.test.mjs"/>
	</testsuite>
	<!-- tests 5 -->
	<!-- suites 2 -->
	<!-- pass 5 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 281.350703 -->
</testsuites>
