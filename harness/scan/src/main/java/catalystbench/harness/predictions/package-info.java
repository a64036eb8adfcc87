/** Works out the byte ranges that a scan must read. */
package catalystbench.harness.predictions;
