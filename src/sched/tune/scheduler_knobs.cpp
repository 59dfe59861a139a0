#include <set>
#include <span>

#include <fmt/core.h>

#include "sched/tune/knobs.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::sched::tune {
namespace {

using Unit = Knob::Unit;
using Values = std::vector<std::int64_t>;

constexpr std::int64_t minute = 60;
constexpr std::int64_t hour = 60 * minute;
constexpr std::int64_t day = 24 * hour;

constexpr const char* parameters = "SchedulerParameters";

KeyPath setting_path(const std::string& key) { return {"slurm", "settings", key}; }

/// Has a knob write a key of slurm.conf.
void pass_through(Knob& knob, const std::string& key,
                  const std::function<std::string(std::int64_t)>& spell) {
  knob.set = [=](Cluster& cluster, std::int64_t value) {
    slurm::overlay(cluster.slurm.settings, {key, spell(value)});
  };
  knob.edit = [=](std::int64_t value) {
    const auto word = spell(value);
    return spec::Edit{setting_path(key),
                      text::made_of(word, "/") ? word : fmt::format("\"{}\"", word)};
  };
}

/// "a,bf_window=60,b" with another number, and in the same order.
std::string with_argument(const std::string& list, const std::string& option, std::int64_t number) {
  const auto at = text::lower(list).find(option + "=") + option.size() + 1;
  return std::string(list).replace(at, list.find_first_not_of("0123456789", at) - at,
                                   std::to_string(number));
}

std::optional<std::int64_t> read_value(Unit unit, const std::string& word) {
  if (unit == Unit::count) return slurm::read_count(word);
  if (unit == Unit::flag) return slurm::read_flag(word).value_or(false) ? 1 : 0;
  const auto time = slurm::read_time(word);
  return time ? std::optional(time->seconds) : std::nullopt;
}

std::string write_value(Unit unit, std::int64_t value) {
  if (unit == Unit::flag) return value == 0 ? "NO" : "YES";
  return unit == Unit::time ? slurm::time_value(Duration{value}) : std::to_string(value);
}

template <class T>
bool differ_in_priority(const std::vector<T>& items, int usual) {
  std::set<int> priorities;
  for (const auto& item : items) priorities.insert(item.priority.value_or(usual));
  return priorities.size() > 1;
}

class Builder {
 public:
  explicit Builder(const Cluster& cluster) : cluster_(cluster), passed_(cluster.slurm.settings) {}

  std::vector<Knob> build() && {
    backfill();
    priority();
    for (auto& knob : knobs_) knob.values = ladder(std::move(knob.values), knob.current);
    return std::move(knobs_);
  }

 private:
  /// A knob for a key under `scheduling`. `field` gives its member, of whatever type.
  template <class Field>
  Knob& add(const std::string& name, Unit unit, std::int64_t current, Values values, int needs,
            Field field) {
    auto& knob = knobs_.emplace_back(Knob{name, unit, current, std::move(values), needs});
    knob.set = [field](Cluster& cluster, std::int64_t value) {
      auto& member = field(cluster.scheduling);
      using Member = std::remove_reference_t<decltype(member)>;
      if constexpr (std::is_integral_v<Member>) {
        member = static_cast<Member>(value);
      } else {
        member = Duration{value};
      }
    };
    knob.edit = [path = text::split("scheduling." + name, '.'), unit](std::int64_t value) {
      return spec::Edit{path, Knob{.unit = unit}.text(value)};
    };
    return knob;
  }

  [[nodiscard]] int last() const { return static_cast<int>(knobs_.size()) - 1; }

  /// The site's own setting overrules the model's key, so that is the one to change.
  void follow_setting(Knob& knob, const std::string& key) const {
    const auto word = value_of(passed_, key);
    if (!word) return;
    knob.current = read_value(knob.unit, *word).value_or(knob.current);
    pass_through(knob, key, [unit = knob.unit](auto value) { return write_value(unit, value); });
  }

  /// The same for an option of SchedulerParameters, which counts in `step`s.
  void follow_option(Knob& knob, const std::string& option, std::int64_t step = 1) const {
    const auto word = argument_of(passed_, parameters, option);
    if (!word) return;
    constexpr std::int64_t most = 1'000'000'000;
    knob.current = std::min(text::whole_number(*word).value_or(knob.current / step), most) * step;
    knob.set = [=](Cluster& cluster, std::int64_t value) {
      for (auto& setting : cluster.slurm.settings) {
        if (text::equal_ignoring_case(setting.key, parameters))
          setting.value = with_argument(setting.value, option, value / step);
      }
    };
    knob.edit = [=](std::int64_t value) {
      return spec::Edit{setting_path(parameters), std::to_string(value / step), option};
    };
  }

  [[nodiscard]] Values windows() const {
    Values values{day, 2 * day, 3 * day, 7 * day, 14 * day, 30 * day};
    for (const auto& partition : cluster_.partitions) {
      if (partition.max_time.seconds > day && partition.max_time <= slurm::longest_backfill_window)
        values.push_back(partition.max_time.minutes() * minute);
    }
    return values;
  }

  /// It is never turned off: `check` warns of that, and a proposal may add no warning.
  void backfill() {
    const auto& now = cluster_.scheduling.backfill;
    auto& enabled = add("backfill", Unit::flag, now.enabled ? 1 : 0, {1}, Knob::nothing,
                        [](Scheduling& s) -> auto& { return s.backfill.enabled; });
    if (const auto type = value_of(passed_, "SchedulerType")) {
      enabled.current = type->ends_with("backfill") ? 1 : 0;
      pass_through(enabled, "SchedulerType", [](std::int64_t) { return "sched/backfill"; });
    }
    const int on = last();
    follow_option(add("backfill.window", Unit::time, slurm::backfill_window(cluster_).seconds,
                      windows(), on, [](Scheduling& s) -> auto& { return s.backfill.window; }),
                  "bf_window", minute);
    follow_option(
        add("backfill.resolution", Unit::time, slurm::backfill_resolution(cluster_).seconds,
            {minute, 2 * minute, 5 * minute, 10 * minute, 30 * minute}, on,
            [](Scheduling& s) -> auto& { return s.backfill.resolution; }),
        "bf_resolution");
    follow_option(
        add("backfill.interval", Unit::time, now.interval.seconds, {10, 30, minute, 2 * minute}, on,
            [](Scheduling& s) -> auto& { return s.backfill.interval; }),
        "bf_interval");
    follow_option(add("backfill.depth", Unit::count, now.depth, {100, 500, 1000, 2000, 5000}, on,
                      [](Scheduling& s) -> auto& { return s.backfill.depth; }),
                  "bf_max_job_test");
  }

  int weight(const std::string& name, int PriorityWeights::* member, const char* key, int needs) {
    follow_setting(add("priority." + name, Unit::count, cluster_.scheduling.priority.*member, {},
                       needs, [member](Scheduling& s) -> auto& { return s.priority.*member; }),
                   key);
    return last();
  }

  /// Only their ratios matter, so the values run from a tenth of the site's scale to ten times it.
  void scale_weights(int first) {
    const auto weights = std::span(knobs_).subspan(first);
    const auto largest = std::ranges::max(weights, {}, &Knob::current).current;
    std::int64_t unit = largest == 0 ? 1000 : 100;
    while (unit * 100 <= largest && unit < 1'000'000) unit *= 10;
    for (auto& knob : weights) {
      for (const int multiple : {0, 1, 2, 5, 10, 20, 50, 100})
        knob.values.push_back(unit * multiple);
    }
  }

  int multifactor() {
    auto& knob = knobs_.emplace_back(Knob{
        "priority.multifactor", Unit::flag, slurm::weighs_priority(cluster_.slurm) ? 1 : 0, {1}});
    pass_through(knob, "PriorityType", [](std::int64_t) { return "priority/multifactor"; });
    return last();
  }

  void priority() {
    using W = PriorityWeights;
    const auto& now = cluster_.scheduling;
    const int on = multifactor();
    const int age = weight("age", &W::age, "PriorityWeightAge", on);
    const int share = weight("fair_share", &W::fair_share, "PriorityWeightFairshare", on);
    const int size = weight("job_size", &W::job_size, "PriorityWeightJobSize", on);
    const int partition = weight("partition", &W::partition, "PriorityWeightPartition", on);
    const int qos = weight("qos", &W::qos, "PriorityWeightQOS", on);
    scale_weights(age);
    if (!slurm::uses_database(cluster_)) knobs_[share].values.clear();
    if (!differ_in_priority(cluster_.partitions, 1)) knobs_[partition].values.clear();
    if (std::ranges::none_of(cluster_.qos, [](const Qos& each) { return each.priority > 0; }))
      knobs_[qos].values.clear();

    follow_setting(
        add("priority.max_age", Unit::time, now.priority.max_age.seconds,
            {hour, 6 * hour, 12 * hour, day, 2 * day, 4 * day, 7 * day, 14 * day, 30 * day}, age,
            [](Scheduling& s) -> auto& { return s.priority.max_age; }),
        "PriorityMaxAge");
    follow_setting(add("priority.favor_small", Unit::flag, now.priority.favor_small ? 1 : 0, {0, 1},
                       size, [](Scheduling& s) -> auto& { return s.priority.favor_small; }),
                   "PriorityFavorSmall");
    auto& decay = add("fair_share.half_life", Unit::time, now.fair_share.half_life.seconds,
                      {day, 3 * day, 7 * day, 14 * day, 30 * day}, share,
                      [](Scheduling& s) -> auto& { return s.fair_share.half_life; });
    follow_setting(decay, "PriorityDecayHalfLife");

    // A site without decay keeps its use for budgets, which decay would undo.
    if (decay.current == 0 || !slurm::uses_database(cluster_)) decay.values.clear();
  }

  const Cluster& cluster_;
  const Settings& passed_;
  std::vector<Knob> knobs_;
};

}  // namespace

std::vector<std::int64_t> ladder(std::vector<std::int64_t> values, std::int64_t current) {
  values.push_back(current);
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

std::vector<Knob> scheduler_knobs(const Cluster& cluster) { return Builder(cluster).build(); }

}  // namespace cw::sched::tune
