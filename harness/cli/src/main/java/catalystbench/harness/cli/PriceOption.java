package catalystbench.harness.cli;

import catalystbench.harness.support.BadInputException;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that puts a price on requests. */
final class PriceOption {
  @Option(
      names = "--request-price",
      paramLabel = "AMOUNT",
      description =
          "The price of a thousand requests, such as 0.0004. Each query's requests are then priced.")
  private @Nullable String amount;

  Optional<BigDecimal> price() {
    if (amount != null && !amount.strip().matches("\\$?(\\d{1,6}(\\.\\d{1,12})?|0,\\d{1,12})")) {
      throw new BadInputException(
          "--request-price " + amount + " is not an amount such as 0.0004.");
    }
    return Optional.ofNullable(amount)
        .map(text -> new BigDecimal(text.strip().replace("$", "").replace(',', '.')));
  }
}
