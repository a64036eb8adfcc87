<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Spark 4.2.0 against 4.1.4" tests="14" failures="0" errors="0" skipped="3">
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pruning/all-columns"><skipped message="inconclusive, 7% less time"/><system-out>inconclusive, 7% less time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pruning/report-columns"><system-out>same, 3% less time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/no-filter"><system-out>same, 1% less time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/no-statistics"><skipped message="inconclusive, 3% less time"/><system-out>inconclusive, 3% less time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/statistics-unfiltered"><system-out>same, 3% less time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/statistics"><skipped message="inconclusive, 2% less time"/><system-out>inconclusive, 2% less time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/sorted-unfiltered"><system-out>same, 2% less time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/sorted"><system-out>same, equal time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="partition/all-zones"><system-out>same, equal time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="partition/one-zone"><system-out>same, 1% more time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/dataframe"><system-out>faster, 25% less time, allocated_bytes 3792173775 -&gt; 2024054083, Running, not planning: tasks take 753 ms less, mostly in stage 1 of 2, chiefly in expressions (LocalDate.ofEpochDay).</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/sql"><system-out>faster, 22% less time, allocated_bytes 3791287039 -&gt; 2082385512, Running, not planning: tasks take 788 ms less, mostly in stage 1 of 2, chiefly in expressions (Instant.create).</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/rescan"><system-out>same, 1% more time</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/cached"><system-out>same, 2% more time</system-out></testcase>
  </testsuite>
</testsuites>
