#include "sched/slurm/policy.h"

#include "slurm/mechanism.h"
#include "text/text.h"
#include "units/quantity.h"

namespace cw::sched {
namespace {

constexpr Seconds a_week = Seconds{7} * 24 * 3600;

/// No setting needs more, and sums of them cannot overflow.
constexpr Count largest = 1LL << 32;

/// The options of one setting, such as SchedulerParameters.
class Options {
 public:
  Options(const Settings& settings, std::string_view key) : settings_(&settings), key_(key) {}

  [[nodiscard]] bool has(std::string_view name) const { return has_option(*settings_, key_, name); }

  [[nodiscard]] Count count(std::string_view name, Count otherwise = 0) const {
    const auto argument = argument_of(*settings_, key_, name).value_or("");
    return std::min(text::whole_number(argument).value_or(otherwise), largest);
  }

  /// Slurm takes its default in place of 0.
  [[nodiscard]] Count positive(std::string_view name, Count otherwise) const {
    return count(name) > 0 ? count(name) : otherwise;
  }

  [[nodiscard]] bool turns_off(std::string_view name) const {
    return argument_of(*settings_, key_, name) == "-1";
  }

 private:
  const Settings* settings_;
  std::string_view key_;
};

std::string word_in(const Settings& settings, std::string_view key) {
  return text::lower(value_of(settings, key).value_or(""));
}

MainRules main_rules(const Options& options) {
  return {.interval = options.positive("sched_interval", 60),
          .submit_delay = options.count("batch_sched_delay", 3),
          .depth = options.count("default_queue_depth", 100),
          .partition_depth = options.count("partition_job_depth"),
          .most_starts = options.count("sched_max_job_start"),
          .defers = options.has("defer"),
          .limits_block = options.has("assoc_limit_stop")};
}

BackfillRules backfill_rules(const slurm::Controller& controller, const Options& options) {
  const auto depth = options.positive("bf_max_job_test", 500);
  return {.enabled = !word_in(controller.settings, "SchedulerType").ends_with("builtin") &&
                     !options.turns_off("bf_interval"),
          .interval = options.positive("bf_interval", 30),
          .window = options.positive("bf_window", 1440) * 60,
          .resolution = options.positive("bf_resolution", 60),
          .batch_growth = options.count("bf_window_linear"),
          .rounds_ends_up = controller.version >= SlurmVersion{24, 11},
          .depth = depth,
          .slices = options.positive("bf_node_space_size", depth),
          .per_user = options.count("bf_max_job_user"),
          .per_association = options.count("bf_max_job_assoc"),
          .per_partition = options.count("bf_max_job_part"),
          .per_user_and_partition = options.count("bf_max_job_user_part"),
          .most_starts = options.count("bf_max_job_start"),
          .array_reservations = options.count("bf_max_job_array_resv", 20),
          .partition_reservations = options.count("bf_job_part_count_reserve"),
          .least_age = options.count("bf_min_age_reserve"),
          .least_priority = options.count("bf_min_prio_reserve")};
}

PriorityRules priority_rules(const slurm::Controller& controller) {
  const auto& settings = controller.settings;
  const auto weight = [&](const std::string& name) {
    return static_cast<double>(count_in(settings, "PriorityWeight" + name, 0));
  };
  PriorityRules rules{
      .weighted = slurm::weighs_priority(controller.cluster().slurm),
      .age = weight("Age"),
      .fair_share = slurm::uses_database(settings) ? weight("Fairshare") : 0,
      .size = weight("JobSize"),
      .partition = weight("Partition"),
      .qos = weight("QOS"),
      .association = weight("Assoc"),
      .max_age = std::max<Seconds>(time_in(settings, "PriorityMaxAge", a_week), 1),
      .period = std::max<Seconds>(time_in(settings, "PriorityCalcPeriod", 300), 60),
      .half_life = time_in(settings, "PriorityDecayHalfLife", a_week),
      .favours_small = contains({"yes", "true", "1"}, word_in(settings, "PriorityFavorSmall")),
      .fair_tree = !has_option(settings, "PriorityFlags", "NO_FAIR_TREE") &&
                   !has_option(settings, "PriorityFlags", "DEPTH_OBLIVIOUS"),
      .dampening = static_cast<double>(
          std::max<Count>(count_in(settings, "FairShareDampeningFactor", 1), 1))};
  for (const auto& item : text::words(word_in(settings, "PriorityWeightTRES"), ",")) {
    const auto sides = text::split(item, '=');
    rules.resources[sides.front()] = parse_number("0" + sides.back()).value_or(0);
  }
  return rules;
}

PreemptionRules preemption_rules(const Settings& settings, const Options& options) {
  using By = PreemptionRules::By;
  const Options own(settings, "PreemptParameters");  // They moved there in 23.02.
  const auto type = word_in(settings, "PreemptType");
  const auto by = type.ends_with("qos") ? By::qos : By::partition;
  const auto credential_life = Options(settings, "AuthInfo").positive("cred_expire", 120);
  return {.by = type.ends_with("qos") || type.ends_with("partition_prio") ? by : By::nothing,
          .youngest_first = own.has("youngest_first") || options.has("preempt_youngest_first"),
          .strict_order = own.has("strict_order") || options.has("preempt_strict_order"),
          .reorderings = own.count("reorder_count", options.count("preempt_reorder_count", 1)),
          .patience = count_in(settings, "KillWait", 30) + count_in(settings, "MessageTimeout", 10),
          .requeue_delay = options.count("requeue_delay", credential_life) + 1,
          .may_requeue = count_in(settings, "JobRequeue", 1) != 0};
}

}  // namespace

Count count_in(const Settings& settings, std::string_view key, Count otherwise) {
  return std::min(text::whole_number(word_in(settings, key)).value_or(otherwise), largest);
}

Seconds time_in(const Settings& settings, std::string_view key, Seconds otherwise) {
  const auto minutes = slurm::read_minutes(word_in(settings, key));
  return minutes ? std::min(*minutes, largest) * 60 : otherwise;
}

Policy::Policy(const slurm::Controller& controller)
    : main(main_rules({controller.settings, "SchedulerParameters"})),
      backfill(backfill_rules(controller, {controller.settings, "SchedulerParameters"})),
      priority(priority_rules(controller)),
      preemption(
          preemption_rules(controller.settings, {controller.settings, "SchedulerParameters"})),
      overtime(time_in(controller.settings, "OverTimeLimit", 0)),
      kill_wait(count_in(controller.settings, "KillWait", 30)) {}

}  // namespace cw::sched
