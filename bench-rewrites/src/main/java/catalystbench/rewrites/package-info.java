/** Benchmarks of the optimizer's changes to a plan. */
package catalystbench.rewrites;
