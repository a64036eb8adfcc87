/** Reads the current state of Delta and Iceberg tables, through their own libraries. */
package catalystbench.harness.snapshots;
