/** Finds Sparks, and starts their JVMs here or on a cluster. */
package catalystbench.harness.workers;
