/** Queries in SQL: their files and tables, running them in a worker, and comparing their rows. */
package catalystbench.harness.queries;
