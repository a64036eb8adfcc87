<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Spark 4.2.0 against 4.1.4" tests="14" failures="0" errors="0" skipped="12">
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pruning/all-columns"><skipped message="inconclusive, 0.98× (0.75 to 1.28)"/><system-out>inconclusive, 0.98× (0.75 to 1.28)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pruning/report-columns"><skipped message="inconclusive, 1.04× (0.95 to 1.14)"/><system-out>inconclusive, 1.04× (0.95 to 1.14)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/no-filter"><skipped message="inconclusive, 1.02× (0.89 to 1.18)"/><system-out>inconclusive, 1.02× (0.89 to 1.18)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/no-statistics"><skipped message="inconclusive, 1.04× (0.89 to 1.22)"/><system-out>inconclusive, 1.04× (0.89 to 1.22)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/statistics-unfiltered"><skipped message="inconclusive, 1.02× (0.91 to 1.15)"/><system-out>inconclusive, 1.02× (0.91 to 1.15)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/statistics"><skipped message="inconclusive, 1.03× (0.78 to 1.36)"/><system-out>inconclusive, 1.03× (0.78 to 1.36)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/sorted-unfiltered"><skipped message="inconclusive, 0.98× (0.78 to 1.23)"/><system-out>inconclusive, 0.98× (0.78 to 1.23)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="pushdown/sorted"><skipped message="inconclusive, 1.01× (0.87 to 1.17)"/><system-out>inconclusive, 1.01× (0.87 to 1.17)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="partition/all-zones"><skipped message="inconclusive, 0.99× (0.74 to 1.33)"/><system-out>inconclusive, 0.99× (0.74 to 1.33)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="partition/one-zone"><skipped message="inconclusive, 1.04× (0.98 to 1.10)"/><system-out>inconclusive, 1.04× (0.98 to 1.10)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/dataframe"><system-out>faster, 0.75× (0.63 to 0.89)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/sql"><system-out>faster, 0.79× (0.73 to 0.85)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/rescan"><skipped message="inconclusive, 1.03× (0.83 to 1.29)"/><system-out>inconclusive, 1.03× (0.83 to 1.29)</system-out></testcase>
    <testcase classname="Spark 4.2.0 against 4.1.4" name="views/cached"><skipped message="inconclusive, 0.97× (0.84 to 1.12)"/><system-out>inconclusive, 0.97× (0.84 to 1.12)</system-out></testcase>
  </testsuite>
</testsuites>
