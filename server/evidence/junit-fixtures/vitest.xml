<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="17" failures="5" errors="0" time="0.28018462">
    <testsuite name="crash.test.js" timestamp="2026-12-25T21:01:21.078Z" hostname="localhost" tests="1" failures="1" errors="0" skipped="0" time="0">
        <testcase classname="crash.test.js" name="crash.test.js" time="0">
            <failure message="crash" type="Error">
Error: crash
 ❯ crash.test.js:1:7
            </failure>
        </testcase>
    </testsuite>
    <testsuite name="frame.test.js" timestamp="2026-12-25T21:01:21.158Z" hostname="localhost" tests="16" failures="4" errors="0" skipped="3" time="0.28018462">
        <testcase classname="frame.test.js" name="frame &gt; masks" time="0.001723498">
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; masks (extended)" time="0.000253334">
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; reads/writes" time="0.000164899">
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; close &gt; echoes &lt;code&gt; &amp; reason" time="0.00029931">
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; close &gt; twice" time="0.073925407">
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; ping &gt; twice" time="0.114021583">
            <failure message="expected 1 to be 2 // Object.is equality" type="AssertionError">
AssertionError: expected 1 to be 2 // Object.is equality

- Expected
+ Received

- 2
+ 1

 ❯ frame.test.js:6:58
            </failure>
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; size 1" time="0.000470691">
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; size 2" time="0.001008899">
            <failure message="expected 2 to be 1 // Object.is equality" type="AssertionError">
AssertionError: expected 2 to be 1 // Object.is equality

- Expected
+ Received

- 1
+ 2

 ❯ frame.test.js:7:49
            </failure>
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; skipped" time="0">
            <skipped/>
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; todo" time="0">
            <skipped/>
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; known bug" time="0.000855412">
        </testcase>
        <testcase classname="frame.test.js" name="frame &gt; flaky" time="0.001164891">
        </testcase>
        <testcase classname="frame.test.js" name="setup &gt; errored" time="0">
            <skipped/>
        </testcase>
        <testcase classname="frame.test.js" name="teardown &gt; then leaks" time="0.000283301">
        </testcase>
        <testcase classname="frame.test.js" name="setup" time="0.002214738">
            <failure message="no server" type="Error">
Error: no server
 ❯ frame.test.js:13:51
            </failure>
        </testcase>
        <testcase classname="frame.test.js" name="teardown" time="0.001055857">
            <failure message="leak" type="Error">
Error: leak
 ❯ frame.test.js:14:53
            </failure>
        </testcase>
    </testsuite>
</testsuites>
