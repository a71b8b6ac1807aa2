<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="16" failures="7" errors="0" time="7.738469">
	<testsuite tests="16" failures="7" time="0.041000" name="example.com/frame" timestamp="2026-12-25T21:03:11Z">
		<testcase classname="example.com/frame" name="TestMasksExtended" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestMasksExtended&#xA;--- FAIL: TestMasksExtended (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/frame" name="TestSize/two" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSize/two&#xA;--- FAIL: TestSize/two (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/frame" name="TestSize" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSize&#xA;--- FAIL: TestSize (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/frame" name="TestFlaky" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestFlaky&#xA;--- FAIL: TestFlaky (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/frame" name="TestMasksExtended" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestMasksExtended&#xA;--- FAIL: TestMasksExtended (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/frame" name="TestSize/two" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSize/two&#xA;--- FAIL: TestSize/two (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/frame" name="TestSize" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSize&#xA;--- FAIL: TestSize (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/frame" name="TestSkipped" time="0.000000">
			<skipped message="=== RUN   TestSkipped&#xA;    frame_test.go:8: &#xA;--- SKIP: TestSkipped (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/frame" name="TestMasks" time="0.000000"></testcase>
		<testcase classname="example.com/frame" name="TestSize/one_byte" time="0.000000"></testcase>
		<testcase classname="example.com/frame" name="TestSize/one_byte#01" time="0.000000"></testcase>
		<testcase classname="example.com/frame" name="TestText/a/nested" time="0.000000"></testcase>
		<testcase classname="example.com/frame" name="TestText/a" time="0.000000"></testcase>
		<testcase classname="example.com/frame" name="TestText" time="0.000000"></testcase>
		<testcase classname="example.com/frame" name="TestTwice" time="0.000000"></testcase>
		<testcase classname="example.com/frame" name="TestFlaky" time="0.000000"></testcase>
	</testsuite>
</testsuites>