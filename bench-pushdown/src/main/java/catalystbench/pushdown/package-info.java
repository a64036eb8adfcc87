/** Benchmarks of filters that reach the reader. */
package catalystbench.pushdown;
