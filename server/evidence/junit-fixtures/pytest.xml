<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="3" failures="4" skipped="2" tests="16" time="0.503" timestamp="2026-12-25T21:02:56.591842+00:00" hostname="localhost"><testcase classname="" name="tests.test_crash" time="0.000"><error message="collection failure">tests/test_crash.py:1: in &lt;module&gt;
    raise RuntimeError("crash")
E   RuntimeError: crash</error></testcase><testcase classname="tests.test_frame" name="test_masks" time="0.001" /><testcase classname="tests.test_frame" name="test_masks_extended" time="0.007"><failure message="assert False">&gt;   def test_masks_extended(): assert False
                               ^^^^^^^^^^^^
E   assert False

tests/test_frame.py:3: AssertionError</failure></testcase><testcase classname="tests.test_frame" name="test_size[1]" time="0.004" /><testcase classname="tests.test_frame" name="test_size[2]" time="0.001"><failure message="assert 2 == 1">n = 2

    @pytest.mark.parametrize("n", [1, 2])
&gt;   def test_size(n): assert n == 1
                      ^^^^^^^^^^^^^
E   assert 2 == 1

tests/test_frame.py:5: AssertionError</failure></testcase><testcase classname="tests.test_frame" name="test_text[a/b]" time="0.017" /><testcase classname="tests.test_frame" name="test_text[&lt;\xe9&gt;]" time="0.001" /><testcase classname="tests.test_frame.TestClose" name="test_twice" time="0.008" /><testcase classname="tests.test_frame.TestClose.TestInner" name="test_nested" time="0.000" /><testcase classname="tests.test_frame.TestPing" name="test_twice" time="0.000"><failure message="assert False">self = &lt;test_frame.TestPing object at 0x7fc1e28554d0&gt;

&gt;   def test_twice(self): assert False
                          ^^^^^^^^^^^^
E   assert False

tests/test_frame.py:13: AssertionError</failure></testcase><testcase classname="tests.test_frame" name="test_skipped" time="0.000"><skipped type="pytest.skip" message="unconditional skip">/project/tests/test_frame.py:14: unconditional skip</skipped></testcase><testcase classname="tests.test_frame" name="test_todo" time="0.001"><skipped type="pytest.xfail" message="" /></testcase><testcase classname="tests.test_frame" name="test_errored" time="0.001"><error message="failed on setup with &quot;RuntimeError: no server&quot;">@pytest.fixture
&gt;   def server(): raise RuntimeError("no server")
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
E   RuntimeError: no server

tests/test_frame.py:19: RuntimeError</error></testcase><testcase classname="tests.test_frame" name="test_teardown" time="0.000"><error message="failed on teardown with &quot;RuntimeError: leak&quot;">@pytest.fixture
    def leak():
        yield
&gt;       raise RuntimeError("leak")
E       RuntimeError: leak

tests/test_frame.py:24: RuntimeError</error></testcase><testcase classname="tests.test_frame" name="test_flaky" time="0.001" /><testcase classname="tests.test_frame" name="test_flaky" time="0.000" /><testcase classname="tests.test_frame" name="test_rerun" time="0.000" /><testcase classname="tests.test_frame" name="test_rerun" time="0.001"><failure message="assert False">@pytest.mark.flaky(reruns=1)
&gt;   def test_rerun(): assert False
                      ^^^^^^^^^^^^
E   assert False

tests/test_frame.py:32: AssertionError</failure></testcase></testsuite></testsuites>