/** Writes and reads a run's folder. */
package catalystbench.harness.results;
