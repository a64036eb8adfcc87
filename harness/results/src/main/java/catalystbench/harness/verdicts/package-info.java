/** Judges the audits and times of a stored run. */
package catalystbench.harness.verdicts;
