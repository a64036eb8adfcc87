/** Generates, downloads and describes taxi trips. */
package catalystbench.harness.data;
