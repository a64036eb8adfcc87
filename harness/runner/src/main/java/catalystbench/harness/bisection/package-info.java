/** Finds the release that changed a case, and the setting that undoes the change. */
package catalystbench.harness.bisection;
