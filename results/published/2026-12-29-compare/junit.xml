<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Spark 4.2.0 against 4.1.4" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/dataframe"><system-out>faster, 27% less time, allocated_bytes 3672501965 -&gt; 2257428194, Running, not planning: tasks take 536 ms less, mostly in stage 1 of 2, chiefly in expressions (IsoChronology.isLeapYear).</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/sql"><system-out>faster, 21% less time, allocated_bytes 3672629013 -&gt; 2257589875, Running, not planning: tasks take 1,029 ms less, mostly in stage 1 of 2, chiefly in expressions (IsoChronology.isLeapYear).</system-out></testcase>
  </testsuite>
</testsuites>
