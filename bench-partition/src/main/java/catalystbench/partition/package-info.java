/** Benchmarks of leaving directories unread. */
package catalystbench.partition;
