/** Explains what a user's query reads, and why. */
package catalystbench.harness.inspection;
