package catalystbench.harness.templates;

import catalystbench.harness.tables.TextTable;
import catalystbench.harness.verdicts.Findings;
import java.util.List;

/**
 * @deprecated Use {@link TemplateNames}.
 */
@Deprecated
public final class Values {
  private final TemplateNames names;

  public Values(List<Findings> runs, String figures) {
    names = new TemplateNames(runs, figures);
  }

  TemplateNames names() {
    return names;
  }

  public TextTable list() {
    return names.list();
  }
}
