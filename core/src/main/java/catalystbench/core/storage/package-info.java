/**
 * Counts the requests that Hadoop's S3A would make for a file system's calls, and can delay them.
 */
package catalystbench.core.storage;
