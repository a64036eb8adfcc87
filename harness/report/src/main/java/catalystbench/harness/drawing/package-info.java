/** Draws charts as SVG, PNG and PDF. */
package catalystbench.harness.drawing;
