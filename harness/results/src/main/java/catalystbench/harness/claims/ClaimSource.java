package catalystbench.harness.claims;

import java.util.List;
import java.util.Set;

/** A module's claims. It is listed in that module's {@code META-INF/services}. */
public interface ClaimSource {
  List<Claim> claims();

  /** The ids of those that a run had if it does not list its own. */
  default Set<String> ofUnlistingRuns() {
    return Set.of();
  }
}
