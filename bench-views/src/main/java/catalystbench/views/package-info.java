/** Benchmarks of temp views and caching. */
package catalystbench.views;
