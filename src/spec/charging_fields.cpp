#include "model/charging.h"
#include "spec/fields.h"
#include "spec/values.h"

namespace cw::spec {
namespace {

/// As minutes, it must fit Slurm's counters.
constexpr int most_hours = 2'000'000'000;

}  // namespace

Codec<Section<Rates>> rates_fields() {
  return section(
      Record<Rates>("rates")
          .field("cpu_hour", &Rates::cpu_hour, number(),
                 "For each of Slurm's CPUs that a job holds, which are threads under SMT.")
          .field("memory_gib_hour", &Rates::memory_gib_hour, number(), "For each GiB.")
          .field("node_hour", &Rates::node_hour, number(), "For each node, whole or shared.")
          .field("gpu_hour", &Rates::gpu_hour, number(), "For each GPU.")
          .field("gpu_types", &Rates::gpu_types,
                 named(name(), into(&GpuRate::hour, number()), limits::settings),
                 "In place of `gpu_hour`, by the type that `--gres` names.")
          .codec());
}

Codec<Section<Agreement>> agreement_fields() {
  const auto reference = prose();
  return section(
      Record<Agreement>("agreement")
          .field("reference", &Agreement::reference, reference, "Its number, or where it is filed.")
          .field("starts", &Agreement::starts, date(), "Its first day.")
          .field("ends", &Agreement::ends, date(), "Its last day.")
          .field("bill_to", &Agreement::bill_to, prose(), "The cost centre, grant or address.")
          .shorthand(&Agreement::reference, reference)
          .codec());
}

Codec<Section<Allocation>> allocation_fields() {
  return section(
      Record<Allocation>("allocation")
          .field("cpu_hours", &Allocation::cpu_hours, integer(0, most_hours), "Hours of a CPU.")
          .field("gpu_hours", &Allocation::gpu_hours, integer(0, most_hours), "Hours of a GPU.")
          .field("budget", &Allocation::budget, number(),
                 "Charges. `usage` reports against it; Slurm does not enforce it.")
          .codec());
}

Codec<Section<Charging>> charging_fields() {
  const auto period = choice<BillingPeriod>({{"month", BillingPeriod::month},
                                             {"quarter", BillingPeriod::quarter},
                                             {"year", BillingPeriod::year}});
  return section(
      Record<Charging>("charging")
          .field("currency", &Charging::currency, prose(),
                 "What the rates are in, such as `USD` or `credits`.")
          .field("period", &Charging::period, period,
                 "Of the calendar. Each has its statement and its allocation.")
          .by_default("month")
          .field("rates", &Charging::rates, rates_fields(),
                 "Where neither the account nor the partition has its own.")
          .field("agreement", &Charging::agreement, prose(),
                 "The name of the agreement that every billed account must have on record.")
          .field("enforce", &Charging::enforce, flag(),
                 "Whether Slurm holds jobs that do not fit what is left of an allocation's hours. "
                 "It needs a `half_life` of `0s`.")
          .by_default("false")
          .codec());
}

}  // namespace cw::spec
