/** A workload derived from TPC-H. Its generator, queries and answers all come from a library. */
package catalystbench.tpch;
