package catalystbench.harness.pipeline;

import catalystbench.core.protocol.CaseSpec;
import catalystbench.harness.data.TripData;
import catalystbench.harness.results.Course;
import java.util.List;

/**
 * The cases to measure, and the data that they run on.
 *
 * @param timed those of the cases that are timed as well as audited
 */
public record Subject(TripData data, Course course, List<CaseSpec> cases, List<CaseSpec> timed) {}
