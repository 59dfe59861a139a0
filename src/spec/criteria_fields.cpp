#include "spec/criteria_fields.h"

#include <fmt/core.h>

#include "diag/result.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

/// "1.5 us" gives "1.5" and "us".
std::pair<std::string_view, std::string_view> split_unit(std::string_view text) {
  const auto end = std::min(text.find_first_not_of("0123456789.,"), text.size());
  return {text.substr(0, end), text::trim(text.substr(end))};
}

Parsed<double> parse_percentage(std::string_view text) {
  const auto [digits, unit] = split_unit(text);
  const auto number = parse_number(digits);
  if (number && unit == "%" && *number > 0) return *number / 100;
  return mistake(number && unit.empty() ? Code("missing-unit") : Code("bad-value"),
                 text::quote(text) + " is not a percentage above 0", "write one such as 95%");
}

Parsed<Latency> parse_latency(std::string_view text) {
  // The micro sign and the Greek letter look alike, and keyboards give either.
  constexpr auto units = std::to_array<std::pair<std::string_view, double>>(
      {{"ns", 1e-3}, {"us", 1}, {"usec", 1}, {"\u00b5s", 1}, {"\u03bcs", 1}, {"ms", 1e3}});
  const auto [digits, unit] = split_unit(text);
  const auto number = parse_number(digits);
  for (const auto& [name, size] : units) {
    if (number && *number > 0 && text::equal_ignoring_case(name, unit))
      return Latency{*number * size};
  }
  return mistake(number && unit.empty() ? Code("missing-unit") : Code("bad-value"),
                 text::quote(text) + " is not a latency",
                 "write a number and ns, us or ms, such as 1.5 us");
}

/// As a link's speed, but also in the binary units that IOR and fio print.
Parsed<DataRate> parse_throughput(std::string_view text) {
  if (!text::lower(text).ends_with("ib/s")) return parse_data_rate(text);
  return parse_bytes(text.substr(0, text.size() - 2)).map([](Bytes bytes) {
    return DataRate{8 * static_cast<double>(bytes.count)};
  });
}

Codec<double> percentage() { return scalar<double>({.title = "percentage"}, parse_percentage); }
Codec<DataRate> throughput() { return scalar<DataRate>({.title = "speed"}, parse_throughput); }

template <class T>
Codec<std::vector<Stated<T>>> by_name(const Codec<T>& figure) {
  return named(name(), into(&Stated<T>::value, figure), limits::criteria);
}

Codec<HplCriterion> hpl_fields() {
  using H = HplCriterion;
  const auto figures = by_name(scalar<FlopRate>({.title = "FLOPS"}, parse_flop_rate));
  return Record<H>("HPL criterion")
      .field("at_least", &H::fraction, percentage(),
             "The part of spec that each node must reach. Spec is the vendor's figure for the "
             "node's class, or else its theoretical peak. If this is left out: 95% of a vendor's "
             "figure, 60% of the CPUs' peak, or 50% of the GPUs'.")
      .field("vendor", &H::vendor, figures,
             "The vendor's HPL result on the CPUs of one node, by node class.")
      .field("vendor_gpus", &H::vendor_gpus, figures,
             "The same on its GPUs. It is the spec for the output of a GPU build of HPL.")
      .shorthand(&H::fraction, percentage())
      .codec();
}

Codec<NcclCriterion> nccl_fields() {
  using N = NcclCriterion;
  return Record<N>("NCCL criterion")
      .field(
          "within_node", &N::within_node, throughput(),
          "The bus bandwidth that `all_reduce` must reach, at its best size, on one node's GPUs.")
      .field("across_nodes", &N::across_nodes, throughput(), "The same on several nodes' GPUs.")
      .codec();
}

Codec<StorageCriterion> storage_criterion_fields() {
  using S = StorageCriterion;
  return Record<S>("storage criterion")
      .field("read", &S::read, throughput(), "The least rate of reading, such as `10 GiB/s`.")
      .field("write", &S::write, throughput(), "The least rate of writing.")
      .codec();
}

}  // namespace

Codec<Criteria> criteria_fields() {
  using C = Criteria;
  return Record<C>("criteria")
      .field("hpl", &C::hpl, hpl_fields(), "What HPL must reach on each node.")
      .field("stream", &C::stream, by_name(throughput()),
             "The least STREAM Triad of one node, by node class. A class that is left out is only "
             "compared with itself.")
      .field("latency", &C::latency, scalar<Latency>({.title = "latency"}, parse_latency),
             "MPI's latency at 8 bytes must be under this between any two nodes. If it is left "
             "out: 2.5 us on InfiniBand, 5 us on RoCE and 50 us on other Ethernet.")
      .field("bandwidth", &C::bandwidth, throughput(),
             "MPI's peak bandwidth one way must be at least this between any two nodes. If it is "
             "left out: 90% of what the slower link carries with RDMA; without, 80% of it or of "
             "10 Gb/s, whichever is less.")
      .field("nccl", &C::nccl, nccl_fields(),
             "Floors for nccl-tests, which must in any case finish with checking on and no wrong "
             "value.")
      .field("storage", &C::storage, named(name(), storage_criterion_fields(), limits::criteria),
             "Floors for fio or IOR, by the name of the file system.")
      .field("outlier", &C::outlier, percentage(),
             "How far a node may fall below the median of its class before it fails.")
      .by_default("10%")
      .codec();
}

}  // namespace cw::spec
