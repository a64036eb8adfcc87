/** Reads Parquet files: their metadata, their byte ranges and the checksum of their values. */
package catalystbench.harness.footers;
