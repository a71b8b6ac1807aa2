<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="frame" time="0.035439" disabled="0" errors="0" tests="7" failures="4" skipped="2" timestamp="2026-12-29T21:07:50.043Z" hostname="host">
		<testcase name="masks" time="0.000992" classname="frame" file="/project/frame.test.mjs"/>
		<testcase name="fails" time="0.001417" classname="frame" file="/project/frame.test.mjs" failure="1 == 2">
			<failure type="testCodeFailure" message="1 == 2">
Error [ERR_TEST_FAILURE]: 1 == 2
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 1 == 2
      at TestContext.&lt;anonymous> (file:///project/frame.test.mjs:5:28)
      at Test.runInAsyncScope (node:async_hooks:226:14)
      at Test.run (node:internal/test_runner/test:1402:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:974:18)
      at Test.postRun (node:internal/test_runner/test:1542:19)
      at Test.run (node:internal/test_runner/test:1467:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1905:7)
      at async startSubtestAfterBootstrap (node:internal/test_runner/harness:387:3) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 1,
    expected: 2,
    operator: '==',
    diff: 'simple'
  }
}
			</failure>
		</testcase>
		<testcase name="fails then skips" time="0.000247" classname="frame" file="/project/frame.test.mjs" failure="1 == 2">
			<skipped type="skipped" message="true"/>
			<failure type="testCodeFailure" message="1 == 2">
[Error [ERR_TEST_FAILURE]: 1 == 2] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 1 == 2
      at TestContext.&lt;anonymous> (file:///project/frame.test.mjs:6:52)
      at Test.runInAsyncScope (node:async_hooks:226:14)
      at Test.run (node:internal/test_runner/test:1402:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:974:18)
      at Test.postRun (node:internal/test_runner/test:1542:19)
      at Test.run (node:internal/test_runner/test:1467:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:974:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 1,
    expected: 2,
    operator: '==',
    diff: 'simple'
  }
}
			</failure>
		</testcase>
		<testcase name="todo that fails" time="0.000200" classname="frame" file="/project/frame.test.mjs" failure="1 == 2">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="1 == 2">
[Error [ERR_TEST_FAILURE]: 1 == 2] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 1 == 2
      at TestContext.&lt;anonymous> (file:///project/frame.test.mjs:7:54)
      at Test.runInAsyncScope (node:async_hooks:226:14)
      at Test.run (node:internal/test_runner/test:1402:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:974:18)
      at Test.postRun (node:internal/test_runner/test:1542:19)
      at Test.run (node:internal/test_runner/test:1467:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:974:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 1,
    expected: 2,
    operator: '==',
    diff: 'simple'
  }
}
			</failure>
		</testcase>
		<testcase name="times out" time="0.023448" classname="frame" file="/project/frame.test.mjs" failure="test timed out after 20ms">
			<failure type="testTimeoutFailure" message="test timed out after 20ms">
[Error [ERR_TEST_FAILURE]: test timed out after 20ms] { code: 'ERR_TEST_FAILURE', failureType: 'testTimeoutFailure', cause: 'test timed out after 20ms' }
			</failure>
		</testcase>
		<testcase name="known bug" time="0.000294" classname="frame" file="/project/frame.test.mjs"/>
		<testcase name="empty inside" time="0.000355" classname="frame" file="/project/frame.test.mjs"/>
	</testsuite>
	<testcase name="empty" time="0.000318" classname="test" file="/project/frame.test.mjs"/>
	<testcase name="skipped suite" time="0.000089" classname="test" file="/project/frame.test.mjs">
		<skipped type="skipped" message="true"/>
	</testcase>
	<testsuite name="teardown" time="0.000994" disabled="0" errors="0" tests="1" failures="1" skipped="0" timestamp="2026-12-29T21:07:50.086Z" hostname="host">
		<testcase name="reads" time="0.000411" classname="teardown" file="/project/frame.test.mjs" failure="failed running afterEach hook">
			<failure type="hookFailed" message="failed running afterEach hook">
Error [ERR_TEST_FAILURE]: failed running afterEach hook
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'hookFailed',
  cause: Error: leak
      at TestContext.&lt;anonymous> (file:///project/frame.test.mjs:14:54)
      at TestHook.runInAsyncScope (node:async_hooks:226:14)
      at TestHook.run (node:internal/test_runner/test:1402:25)
      at TestHook.run (node:internal/test_runner/test:1757:18)
      at Suite.runHook (node:internal/test_runner/test:1289:20)
      at node:internal/test_runner/test:1347:27
      at node:internal/util:581:20
      at Test.run (node:internal/test_runner/test:1427:13)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1905:7)
}
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="last" time="0.000545" disabled="0" errors="0" tests="1" failures="0" skipped="0" timestamp="2026-12-29T21:07:50.088Z" hostname="host">
		<testcase name="reads" time="0.000218" classname="last" file="/project/frame.test.mjs"/>
	</testsuite>
	<testsuite name="throws" time="0.000043" disabled="0" errors="0" tests="1" failures="1" skipped="0" timestamp="2026-12-29T21:07:50.095Z" hostname="host">
		<testcase name="reads" time="0.000000" classname="throws" file="/project/frame.test.mjs" failure="test did not finish before its parent and was cancelled">
			<failure type="cancelledByParent" message="test did not finish before its parent and was cancelled">
[Error [ERR_TEST_FAILURE]: test did not finish before its parent and was cancelled] { code: 'ERR_TEST_FAILURE', failureType: 'cancelledByParent', cause: 'test did not finish before its parent and was cancelled' }
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="parent fails" time="0.000696" disabled="0" errors="0" tests="1" failures="0" skipped="0" timestamp="2026-12-29T21:07:50.096Z" hostname="host">
		<testcase name="child" time="0.000207" classname="parent fails" file="/project/frame.test.mjs"/>
	</testsuite>
	<testsuite name="todo suite" time="0.000211" disabled="0" errors="0" tests="1" failures="0" skipped="1" timestamp="2026-12-29T21:07:50.101Z" hostname="host">
		<testcase name="reads" time="0.000108" classname="todo suite" file="/project/frame.test.mjs">
			<skipped type="todo" message="true"/>
		</testcase>
	</testsuite>
	<testcase name="top level" time="0.000044" classname="test" file="/project/frame.test.mjs"/>
	<testsuite name="codec a" time="0.000226" disabled="0" errors="0" tests="1" failures="0" skipped="0" timestamp="2026-12-29T21:07:50.107Z" hostname="host">
		<testcase name="reads" time="0.000163" classname="codec a" file="/project/frame.test.mjs"/>
	</testsuite>
	<testcase name="codec b" time="0.002298" classname="test" file="/project/frame.test.mjs"/>
	<testcase name="size 1" time="0.000086" classname="test" file="/project/frame.test.mjs"/>
	<testcase name="size 2" time="0.000217" classname="test" file="/project/frame.test.mjs"/>
	<testcase name="mended bug" time="0.000061" classname="test" file="/project/frame.test.mjs" failure="test was expected to fail but passed">
		<failure type="expectedFailure" message="test was expected to fail but passed">
[Error [ERR_TEST_FAILURE]: test was expected to fail but passed] { code: 'ERR_TEST_FAILURE', failureType: 'expectedFailure', cause: 'test was expected to fail but passed' }
		</failure>
	</testcase>
	<testcase name="loads index.js" time="0.000180" classname="test" file="/project/frame.test.mjs" failure="1 == 2">
		<failure type="testCodeFailure" message="1 == 2">
[Error [ERR_TEST_FAILURE]: 1 == 2] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 1 == 2
      at TestContext.&lt;anonymous> (file:///project/frame.test.mjs:23:37)
      at Test.runInAsyncScope (node:async_hooks:226:14)
      at Test.run (node:internal/test_runner/test:1402:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:974:18)
      at Test.postRun (node:internal/test_runner/test:1542:19)
      at Test.run (node:internal/test_runner/test:1467:12)
      at async Test.processPendingSubtests (node:internal/test_runner/test:974:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 1,
    expected: 2,
    operator: '==',
    diff: 'simple'
  }
}
		</failure>
	</testcase>
	<testcase name="none.test.mjs" time="0.100821" classname="test" file="/project/none.test.mjs"/>
	<!-- tests 19 -->
	<!-- suites 10 -->
	<!-- pass 9 -->
	<!-- fail 5 -->
	<!-- cancelled 2 -->
	<!-- skipped 1 -->
	<!-- todo 2 -->
	<!-- duration_ms 471.949778 -->
</testsuites>
