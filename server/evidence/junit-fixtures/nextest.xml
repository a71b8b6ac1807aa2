<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="9" failures="4" errors="0" uuid="32907d7a-3484-4d22-9c41-505c2da6591e" timestamp="2026-12-25T21:03:02.329+00:00" time="3.965">
    <testsuite name="frame" tests="8" disabled="0" errors="0" failures="4">
        <testcase name="tests::close::twice" classname="frame" timestamp="2026-12-25T21:03:02.333+00:00" time="0.148">
        </testcase>
        <testcase name="tests::aborts" classname="frame" timestamp="2026-12-25T21:03:02.341+00:00" time="0.108">
            <failure message="process aborted with signal 6 (SIGABRT)" type="test abort">process aborted with signal 6 (SIGABRT)</failure>
            <rerunFailure timestamp="2026-12-25T21:03:02.452+00:00" time="0.061" message="process aborted with signal 6 (SIGABRT)" type="test abort">process aborted with signal 6 (SIGABRT)
                <system-out>
running 1 test
</system-out>
                <system-err></system-err>
            </rerunFailure>
            <system-out>
running 1 test
</system-out>
            <system-err></system-err>
        </testcase>
        <testcase name="tests::masks" classname="frame" timestamp="2026-12-25T21:03:02.513+00:00" time="0.084">
        </testcase>
        <testcase name="tests::flaky" classname="frame" timestamp="2026-12-25T21:03:03.694+00:00" time="0.110">
            <flakyFailure timestamp="2026-12-25T21:03:02.481+00:00" time="1.212" message="thread &apos;tests::flaky&apos; (15138) panicked at src/lib.rs:9:102" type="test failure with exit code 101">thread &apos;tests::flaky&apos; (15138) panicked at src/lib.rs:9:102:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::flaky
             at ./src/lib.rs:9:102
   4: frame::tests::flaky::{{closure}}
             at ./src/lib.rs:9:20
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
                <system-out>
running 1 test
test tests::flaky ... FAILED

failures:

failures:
    tests::flaky

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 8 filtered out; finished in 1.09s

</system-out>
                <system-err>
thread &apos;tests::flaky&apos; (15138) panicked at src/lib.rs:9:102:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::flaky
             at ./src/lib.rs:9:102
   4: frame::tests::flaky::{{closure}}
             at ./src/lib.rs:9:20
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
            </flakyFailure>
        </testcase>
        <testcase name="tests::masks_extended" classname="frame" timestamp="2026-12-25T21:03:02.613+00:00" time="1.168">
            <failure message="thread &apos;tests::masks_extended&apos; (15140) panicked at src/lib.rs:3:32" type="test failure with exit code 101">thread &apos;tests::masks_extended&apos; (15140) panicked at src/lib.rs:3:32:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::masks_extended
             at ./src/lib.rs:3:32
   4: frame::tests::masks_extended::{{closure}}
             at ./src/lib.rs:3:29
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.</failure>
            <rerunFailure timestamp="2026-12-25T21:03:03.782+00:00" time="0.935" message="thread &apos;tests::masks_extended&apos; (15155) panicked at src/lib.rs:3:32" type="test failure with exit code 101">thread &apos;tests::masks_extended&apos; (15155) panicked at src/lib.rs:3:32:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::masks_extended
             at ./src/lib.rs:3:32
   4: frame::tests::masks_extended::{{closure}}
             at ./src/lib.rs:3:29
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
                <system-out>
running 1 test
test tests::masks_extended ... FAILED

failures:

failures:
    tests::masks_extended

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 8 filtered out; finished in 0.87s

</system-out>
                <system-err>
thread &apos;tests::masks_extended&apos; (15155) panicked at src/lib.rs:3:32:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::masks_extended
             at ./src/lib.rs:3:32
   4: frame::tests::masks_extended::{{closure}}
             at ./src/lib.rs:3:29
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test tests::masks_extended ... FAILED

failures:

failures:
    tests::masks_extended

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 8 filtered out; finished in 1.06s

</system-out>
            <system-err>
thread &apos;tests::masks_extended&apos; (15140) panicked at src/lib.rs:3:32:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::masks_extended
             at ./src/lib.rs:3:32
   4: frame::tests::masks_extended::{{closure}}
             at ./src/lib.rs:3:29
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
        </testcase>
        <testcase name="tests::size::case_1" classname="frame" timestamp="2026-12-25T21:03:04.718+00:00" time="0.066">
        </testcase>
        <testcase name="tests::ping::twice" classname="frame" timestamp="2026-12-25T21:03:03.804+00:00" time="0.939">
            <failure message="thread &apos;tests::ping::twice&apos; (15156) panicked at src/lib.rs:6:34" type="test failure with exit code 101">thread &apos;tests::ping::twice&apos; (15156) panicked at src/lib.rs:6:34:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::ping::twice
             at ./src/lib.rs:6:34
   4: frame::tests::ping::twice::{{closure}}
             at ./src/lib.rs:6:31
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.</failure>
            <rerunFailure timestamp="2026-12-25T21:03:04.745+00:00" time="1.072" message="thread &apos;tests::ping::twice&apos; (15162) panicked at src/lib.rs:6:34" type="test failure with exit code 101">thread &apos;tests::ping::twice&apos; (15162) panicked at src/lib.rs:6:34:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::ping::twice
             at ./src/lib.rs:6:34
   4: frame::tests::ping::twice::{{closure}}
             at ./src/lib.rs:6:31
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
                <system-out>
running 1 test
test tests::ping::twice ... FAILED

failures:

failures:
    tests::ping::twice

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 8 filtered out; finished in 0.93s

</system-out>
                <system-err>
thread &apos;tests::ping::twice&apos; (15162) panicked at src/lib.rs:6:34:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::ping::twice
             at ./src/lib.rs:6:34
   4: frame::tests::ping::twice::{{closure}}
             at ./src/lib.rs:6:31
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test tests::ping::twice ... FAILED

failures:

failures:
    tests::ping::twice

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 8 filtered out; finished in 0.86s

</system-out>
            <system-err>
thread &apos;tests::ping::twice&apos; (15156) panicked at src/lib.rs:6:34:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::ping::twice
             at ./src/lib.rs:6:34
   4: frame::tests::ping::twice::{{closure}}
             at ./src/lib.rs:6:31
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
        </testcase>
        <testcase name="tests::size::case_2" classname="frame" timestamp="2026-12-25T21:03:04.784+00:00" time="1.015">
            <failure message="thread &apos;tests::size::case_2&apos; (15161) panicked at src/lib.rs:4:58" type="test failure with exit code 101">thread &apos;tests::size::case_2&apos; (15161) panicked at src/lib.rs:4:58:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::size::case_2
             at ./src/lib.rs:4:58
   4: frame::tests::size::case_2::{{closure}}
             at ./src/lib.rs:4:55
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.</failure>
            <rerunFailure timestamp="2026-12-25T21:03:05.802+00:00" time="0.491" message="thread &apos;tests::size::case_2&apos; (15166) panicked at src/lib.rs:4:58" type="test failure with exit code 101">thread &apos;tests::size::case_2&apos; (15166) panicked at src/lib.rs:4:58:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::size::case_2
             at ./src/lib.rs:4:58
   4: frame::tests::size::case_2::{{closure}}
             at ./src/lib.rs:4:55
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
                <system-out>
running 1 test
test tests::size::case_2 ... FAILED

failures:

failures:
    tests::size::case_2

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 8 filtered out; finished in 0.40s

</system-out>
                <system-err>
thread &apos;tests::size::case_2&apos; (15166) panicked at src/lib.rs:4:58:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::size::case_2
             at ./src/lib.rs:4:58
   4: frame::tests::size::case_2::{{closure}}
             at ./src/lib.rs:4:55
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test tests::size::case_2 ... FAILED

failures:

failures:
    tests::size::case_2

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 8 filtered out; finished in 0.92s

</system-out>
            <system-err>
thread &apos;tests::size::case_2&apos; (15161) panicked at src/lib.rs:4:58:
explicit panic
stack backtrace:
   0: __rustc::rust_begin_unwind
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/std/src/panicking.rs:689:5
   1: core::panicking::panic_fmt
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:80:14
   2: core::panicking::panic
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/panicking.rs:150:5
   3: frame::tests::size::case_2
             at ./src/lib.rs:4:58
   4: frame::tests::size::case_2::{{closure}}
             at ./src/lib.rs:4:55
   5: core::ops::function::FnOnce::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
   6: &lt;fn() -&gt; core::result::Result&lt;(), alloc::string::String&gt; as core::ops::function::FnOnce&lt;()&gt;&gt;::call_once
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/ops/function.rs:250:5
note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.
</system-err>
        </testcase>
    </testsuite>
    <testsuite name="frame::wire" tests="1" disabled="0" errors="0" failures="0">
        <testcase name="top_level" classname="frame::wire" timestamp="2026-12-25T21:03:05.818+00:00" time="0.076">
        </testcase>
    </testsuite>
</testsuites>
