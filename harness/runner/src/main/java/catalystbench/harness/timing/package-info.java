/** Warms workers up, and has them take turns. */
package catalystbench.harness.timing;
