/** Parses Spark SQL conditions, and binds them to a schema. */
package catalystbench.harness.filters;
