<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="/project/crash.test.js" time="2.441498" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<testsuite name="frame" time="1.023190" disabled="0" errors="0" tests="10" failures="4" skipped="3" hostname="localhost">
		<testcase name="masks" time="0.071451" classname="test"/>
		<testcase name="masks (extended)" time="0.000392" classname="test"/>
		<testsuite name="close" time="0.058254" disabled="0" errors="0" tests="2" failures="0" skipped="0" hostname="localhost">
			<testcase name="echoes &lt;code> &amp; &amp;quot;reason&amp;quot;" time="0.057312" classname="test"/>
			<testcase name="twice" time="0.000433" classname="test"/>
		</testsuite>
		<testsuite name="ping" time="0.146843" disabled="0" errors="0" tests="1" failures="1" skipped="0" hostname="localhost">
			<testcase name="twice" time="0.146169" classname="test" failure="1 == 2">
				<failure type="testCodeFailure" message="1 == 2">
Error [ERR_TEST_FAILURE]: 1 == 2
    at new Promise (&lt;anonymous>)
    at Array.map (&lt;anonymous>) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 1 == 2
      at TestContext.&lt;anonymous> (/project/frame.test.js:6:53)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.start (node:internal/test_runner/test:702:17)
      at node:internal/test_runner/test:1133:71
      at node:internal/per_context/primordials:482:82
      at new Promise (&lt;anonymous>)
      at new SafePromise (node:internal/per_context/primordials:450:29)
      at node:internal/per_context/primordials:482:9
      at Array.map (&lt;anonymous>) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 1,
    expected: 2,
    operator: '=='
  }
}
				</failure>
			</testcase>
		</testsuite>
		<testcase name="size 1" time="0.000268" classname="test"/>
		<testcase name="size 2" time="0.000396" classname="test" failure="2 == 1">
			<failure type="testCodeFailure" message="2 == 1">
[Error [ERR_TEST_FAILURE]: 2 == 1] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 2 == 1
      at TestContext.&lt;anonymous> (/project/frame.test.js:7:56)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 2,
    expected: 1,
    operator: '=='
  }
}
			</failure>
		</testcase>
		<testcase name="skipped" time="0.000294" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="todo" time="0.000372" classname="test">
			<skipped type="todo" message="true"/>
		</testcase>
		<testcase name="todo that fails" time="0.000526" classname="test" failure="Failed">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="Failed">
[Error [ERR_TEST_FAILURE]: Failed] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Failed
      at TestContext.&lt;anonymous> (/project/frame.test.js:10:54)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: undefined,
    expected: undefined,
    operator: 'fail'
  }
}
			</failure>
		</testcase>
		<testcase name="times out" time="0.616207" classname="test" failure="test timed out after 5ms">
			<failure type="testTimeoutFailure" message="test timed out after 5ms">
[Error [ERR_TEST_FAILURE]: test timed out after 5ms] { code: 'ERR_TEST_FAILURE', failureType: 'testTimeoutFailure', cause: 'test timed out after 5ms' }
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="setup" time="0.000551" disabled="0" errors="0" tests="1" failures="1" skipped="0" hostname="localhost">
		<testcase name="errored" time="0.000000" classname="test" failure="test did not finish before its parent and was cancelled">
			<failure type="cancelledByParent" message="test did not finish before its parent and was cancelled">
[Error [ERR_TEST_FAILURE]: test did not finish before its parent and was cancelled] { code: 'ERR_TEST_FAILURE', failureType: 'cancelledByParent', cause: 'test did not finish before its parent and was cancelled' }
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="parent" time="0.019534" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="localhost">
		<testcase name="child" time="0.000392" classname="test"/>
	</testsuite>
	<testcase name="top level" time="0.000197" classname="test"/>
	<!-- tests 16 -->
	<!-- suites 4 -->
	<!-- pass 7 -->
	<!-- fail 4 -->
	<!-- cancelled 2 -->
	<!-- skipped 1 -->
	<!-- todo 2 -->
	<!-- duration_ms 7087.34522 -->
</testsuites>
