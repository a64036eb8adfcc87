/** The cache, locks, the terminal and errors. */
package catalystbench.harness.support;
