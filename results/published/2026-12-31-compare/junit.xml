<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Spark 4.2.0 against 4.1.4" tests="2" failures="0" errors="0" skipped="1">
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/dataframe"><system-out>faster, 18% less time, No cause stands out: the case was not profiled.</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/sql"><skipped message="inconclusive, time undecided, 21% less time"/><system-out>inconclusive, time undecided, 21% less time</system-out></testcase>
  </testsuite>
</testsuites>
