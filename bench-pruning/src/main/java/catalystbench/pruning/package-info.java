/** Benchmarks of reading fewer columns. */
package catalystbench.pruning;
