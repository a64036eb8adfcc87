/** Tests statements against a stored run. */
package catalystbench.harness.claims;
