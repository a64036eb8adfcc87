/** Parses the commands, and turns their outcomes into exit codes. */
package catalystbench.harness.cli;
