/** Takes cases through predictions, audits and timing to a stored run. */
package catalystbench.harness.pipeline;
