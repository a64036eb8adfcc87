/** Chooses what each figure of a run shows. */
package catalystbench.harness.figures;
