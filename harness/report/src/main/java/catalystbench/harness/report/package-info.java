/** Writes a run's page. */
package catalystbench.harness.report;
