#include "explain/knob.h"

#include "text/text.h"

namespace cw::explain {
namespace {

using slurm::Count;
using slurm::Option;
using slurm::Options;

// Where the search starts from when a job asks for all there is.
constexpr Count any_node = Count{1} << 28;
constexpr Count ten_years = Count{10} * 365 * 24 * 60;

/// Each costs a search, so the rest of a longer list stay as they are.
constexpr std::size_t most_items = 8;

Options put(Options options, const Knob& knob, std::string value) {
  if (const auto* option = slurm::find_option(options, knob.name); option != nullptr && knob.item) {
    auto items = text::split(option->value.value_or(""), ',');
    items.resize(std::max(items.size(), *knob.item + 1));
    items[*knob.item] = std::move(value);
    value = text::join(items, ",");
  }
  return with(std::move(options), knob.name, std::move(value));
}

/// The end of "0-99:2%4".
std::optional<Knob> range_knob(const std::string& name, const std::string& item) {
  const auto end = std::min(item.find_first_of(":%"), item.size());
  const auto ends = text::split(item.substr(0, end), '-');
  const auto first = text::whole_number(ends.front());
  const auto last = text::whole_number(ends.back());
  if (!first || last <= first) return std::nullopt;
  return Knob{name, *last - *first, ends.front() + "-", item.substr(end), item, {}, *first};
}

/// The count of "gpu:a100:2", "matlab:2" or "2".
std::optional<Knob> count_knob(const std::string& name, const std::string& item) {
  const auto start = item.find_last_of(":*") + 1;
  const auto amount = slurm::read_scaled(item.substr(start));
  if (!amount) return std::nullopt;
  return Knob{name, *amount, item.substr(0, start), "", item};
}

}  // namespace

Options with(Options options, const std::string& name, std::optional<std::string> value) {
  const auto found = std::ranges::find(options, name, &Option::name);
  (found == options.end() ? options.emplace_back(Option{name}) : *found).value = std::move(value);
  return options;
}

bool is_memory(std::string_view option) { return option.starts_with("mem") || option == "tmp"; }

Options Knob::set(Options options, Count amount) const {
  auto number = std::to_string(base + amount);
  if (is_memory(name)) number = slurm::mib_value(amount);
  if (name == "time") number = slurm::minutes_value(amount);
  return put(std::move(options), *this, before + number + after);
}

Options Knob::restore(Options options) const {
  return typed ? put(std::move(options), *this, *typed) : set(std::move(options), asked);
}

std::vector<Knob> knobs_of(const Option& option, const slurm::Request& request) {
  const auto& name = option.name;
  const auto value = option.value.value_or("");
  const auto whole = [&](Count asked) {
    return std::vector{Knob{.name = name, .asked = asked, .typed = value}};
  };
  if (option.bearing != slurm::Bearing::modelled) return {};
  if (name == "time") return whole(std::min(request.time, ten_years));
  if (name == "nodes")
    return whole(request.max_nodes + (request.min_nodes < request.max_nodes ? 1 : 0));
  if (is_memory(name)) {
    const auto mib = slurm::read_mib(value).value_or(0);
    return whole(mib == 0 ? any_node : std::min(mib, any_node));
  }
  if (!name.starts_with("ntasks") && name.find("pus") == std::string::npos &&
      !contains({"gres", "array", "licenses"}, name))
    return {};
  std::vector<Knob> knobs;
  const auto items = text::split(value, ',');
  for (std::size_t i = 0; i < items.size() && knobs.size() < most_items; ++i) {
    auto knob = name == "array" ? range_knob(name, items[i]) : count_knob(name, items[i]);
    if (knob) knobs.emplace_back(std::move(*knob)).item = i;
  }
  return knobs;
}

std::optional<Knob> default_knob(const std::string& option, const slurm::Controller& controller) {
  if (option == "time") return Knob{option, ten_years};
  if (!is_memory(option)) return std::nullopt;
  Count most = 1;
  for (const auto& queue : controller.queues)
    most = std::max(most, queue.default_memory.mib > 0 ? queue.default_memory.mib : any_node);
  return Knob{option, most};
}

std::optional<Knob> knob_for(const std::string& resource, const Options& options,
                             const slurm::Request& request) {
  // The options that can ask for it. The first is for a job that gave none of them.
  static const std::map<std::string, std::string> ways{
      {"cpu", "cpus-per-task cpus-per-gpu ntasks ntasks-per-node"},
      {"mem", "mem mem-per-cpu mem-per-gpu"},
      {"node", "nodes"},
      {"gres", "gres gpus gpus-per-node gpus-per-task"}};
  const auto kind = text::split(resource, '/');
  if (!ways.contains(kind.front())) return std::nullopt;
  const auto names = text::words(ways.at(kind.front()));
  for (const auto& name : names) {
    const auto* option = slurm::find_option(options, name);
    if (option == nullptr) continue;
    for (const auto& knob : knobs_of(*option, request)) {
      if (name != "gres" || knob.before.starts_with(kind.back())) return knob;
    }
  }
  return Knob{names.front(), 0, kind.size() > 1 ? kind.back() + ":" : ""};
}

}  // namespace cw::explain
