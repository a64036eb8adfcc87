<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Spark 4.2.0 against 4.1.4" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/dataframe"><system-out>faster, 19% less time, allocated_bytes in the expressions (DateTimeUtils) 3732503051 -&gt; 1859329780, Running, not planning: tasks take 378 ms less, mostly in stage 1 of 2, chiefly in expressions (Instant.create) and the aggregate.</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/sql"><system-out>faster, 22% less time, allocated_bytes in the expressions (DateTimeUtils) 3732657991 -&gt; 1859492102, No cause stands out: the case was not profiled.</system-out></testcase>
  </testsuite>
</testsuites>
