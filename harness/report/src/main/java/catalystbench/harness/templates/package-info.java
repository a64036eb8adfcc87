/** Fills a run's values into Markdown and LaTeX. */
package catalystbench.harness.templates;
