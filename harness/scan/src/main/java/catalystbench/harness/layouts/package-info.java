/** Has Spark write layouts, and says where their files lie. */
package catalystbench.harness.layouts;
