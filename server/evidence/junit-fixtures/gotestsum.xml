<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="14" failures="7" errors="0" time="5.134343">
	<testsuite tests="0" failures="0" time="0.000000" name="" timestamp="2026-12-25T21:03:06Z">
	</testsuite>
	<testsuite tests="12" failures="4" time="0.057000" name="example.com/frame" timestamp="2026-12-25T21:03:06Z">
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
	</testsuite>
	<testsuite tests="0" failures="0" time="0.011000" name="example.com/frame/broken" timestamp="2026-12-25T21:03:06Z">
		<testcase classname="" name="TestMain" time="0.000000">
			<failure message="Failed" type="">FAIL&#x9;example.com/frame/broken [build failed]&#xA;</failure>
		</testcase>
	</testsuite>
	<testsuite tests="1" failures="1" time="0.040000" name="example.com/frame/crash" timestamp="2026-12-25T21:03:06Z">
		<testcase classname="example.com/frame/crash" name="TestPanics" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestPanics&#xA;--- FAIL: TestPanics (0.00s)&#xA;panic: crash [recovered, repanicked]&#xA;&#xA;goroutine 18 [running]:&#xA;testing.tRunner.func1.2({0x550fc0, 0x5945a0})&#xA;&#x9;/usr/local/go/src/testing/testing.go:1974 +0x232&#xA;testing.tRunner.func1()&#xA;&#x9;/usr/local/go/src/testing/testing.go:1977 +0x349&#xA;panic({0x550fc0?, 0x5945a0?})&#xA;&#x9;/usr/local/go/src/runtime/panic.go:860 +0x13a&#xA;example.com/frame/crash.TestPanics(0x1e59f2a56248?)&#xA;&#x9;/project/crash/o_test.go:3 +0x25&#xA;testing.tRunner(0x1e59f2a56248, 0x592e48)&#xA;&#x9;/usr/local/go/src/testing/testing.go:2036 +0xea&#xA;created by testing.(*T).Run in goroutine 1&#xA;&#x9;/usr/local/go/src/testing/testing.go:2101 +0x4c5&#xA;</failure>
		</testcase>
	</testsuite>
	<testsuite tests="1" failures="1" time="0.024000" name="example.com/frame/other" timestamp="2026-12-25T21:03:06Z">
		<testcase classname="example.com/frame/other" name="TestTwice" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTwice&#xA;--- FAIL: TestTwice (0.00s)&#xA;</failure>
		</testcase>
	</testsuite>
</testsuites>