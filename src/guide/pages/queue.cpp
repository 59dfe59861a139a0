#include <algorithm>
#include <map>

#include "guide/pages/pages.h"
#include "guide/wording.h"
#include "slurm/mechanism.h"
#include "text/text.h"

namespace cw::guide {
namespace {

/// Slurm's own value for both PriorityMaxAge and PriorityDecayHalfLife.
constexpr auto one_week = Duration::from_days(7);

std::int64_t weight(const Facts& facts, std::string_view factor) {
  if (!slurm::weighs_priority(facts.cluster.slurm)) return 0;
  return number_in(facts.settings, fmt::format("PriorityWeight{}", factor)).value_or(0);
}

Markdown age_rule(const Facts& facts) {
  return markup("Grows while the job waits, for up to {}",
                spoken(time_in(facts.settings, "PriorityMaxAge").value_or(one_week)));
}

Markdown partition_rule(const Facts& facts) {
  std::map<std::int64_t, std::vector<std::string>> by_factor;
  for (const auto& queue : facts.queues) by_factor[queue.rules->priority].push_back(queue.name);
  if (by_factor.size() < 2) return {};
  return markup("Highest in {}", names(by_factor.rbegin()->second));
}

Markdown qos_rule(const Facts& facts) {
  const bool differ = std::ranges::any_of(
      facts.qos, [](const auto& record) { return number_in(record.settings, "Priority") > 0; });
  return differ || facts.lacks_the_qos() ? markup("Follows the priority of the job's QOS") : "";
}

/// A factor that is the same for every job orders nothing, and is left out.
std::vector<Cells> factors(const Facts& facts) {
  std::vector<Cells> rows;
  const auto add = [&](const char* name, const char* factor, const Markdown& rule) {
    if (weight(facts, factor) > 0 && !rule.empty())
      rows.push_back({name, weight(facts, factor), rule});
  };
  const bool favours_small = has_option(facts.settings, "PriorityFavorSmall", "YES");
  add("Fair share", "Fairshare",
      slurm::uses_database(facts.cluster)
          ? "Higher the less that you and your account have used of your share"
          : "");
  add("Age", "Age", age_rule(facts));
  add("QOS", "QOS", qos_rule(facts));
  add("Partition", "Partition", partition_rule(facts));
  add("Size", "JobSize", favours_small ? "Higher for smaller jobs" : "Higher for larger jobs");
  add("Association", "Assoc", "Set for your account, or for you");
  if (const auto resources = value_of(facts.settings, "PriorityWeightTRES");
      resources && slurm::weighs_priority(facts.cluster.slurm))
    rows.push_back({"Resources", code(*resources), "Higher for jobs that ask for more of these"});
  return rows;
}

void tiers(Chapter& page, const Facts& facts) {
  std::vector<Markdown> rules;
  std::map<std::vector<std::string>, std::vector<std::string>> ahead_of;
  for (const auto& queue : facts.queues) {
    std::vector<std::string> behind;
    for (const auto& other : facts.queues) {
      if (other.rules->tier < queue.rules->tier &&
          facts.inventory.overlap(*queue.partition, *other.partition))
        behind.push_back(other.name);
    }
    if (!behind.empty()) ahead_of[behind].push_back(queue.name);
  }
  if (ahead_of.empty()) return;
  rules.reserve(ahead_of.size());
  for (const auto& [behind, ahead] : ahead_of)
    rules.push_back(markup("Jobs in {} go before those in {}.", names(ahead), names(behind)));
  page.say("Where partitions share nodes, their rank comes before any job's priority:");
  page.bullets(rules);
}

void priority(Chapter& page, const Facts& facts) {
  page.section("Priority");
  if (const auto rows = factors(facts); rows.empty()) {
    page.say("Jobs are taken in the order in which they were submitted.");
  } else {
    page.say(
        "Waiting jobs are taken in order of priority, which is a sum of these factors, each scaled "
        "by its weight.");
    page.table({"Factor", "Weight", "How it moves"}, rows);
    page.say("To see the factors of your waiting jobs:");
    page.query("sprio --long --user=$USER");
  }
  tiers(page, facts);
}

void fair_share(Chapter& page, const Facts& facts) {
  if (weight(facts, "Fairshare") == 0 || !slurm::uses_database(facts.cluster)) return;
  const auto half_life = time_in(facts.settings, "PriorityDecayHalfLife").value_or(one_week);
  const auto reset = text::lower(value_of(facts.settings, "PriorityUsageResetPeriod").value_or(""));
  Markdown text =
      "Your use is what your jobs held, whether or not they worked it, for as long as "
      "they ran.";
  text += half_life.seconds > 0 ? markup("It counts half as much after {}.", spoken(half_life))
                                : "It does not fade with time.";
  if (reset.ends_with("ly")) text += markup("It is cleared {}.", reset);
  page.section("Fair share");
  page.paragraph(text += "To see where you stand:");
  page.query("sshare --Users");
}

void charges(Chapter& page, const Facts& facts) {
  std::vector<Cells> rows;
  for (const auto& queue : facts.queues) {
    if (const auto weights = value_of(queue.settings, "TRESBillingWeights"))
      rows.push_back({markup("Partition {}", code(queue.name)), code(*weights)});
  }
  for (const auto& record : facts.qos) {
    if (const auto factor = value_of(record.settings, "UsageFactor"))
      rows.push_back({markup("QOS {}", code(record.name)), markup("All use × {}", *factor)});
  }
  if (rows.empty()) return;
  page.section("How use is counted");
  page.say(
      "A job's use is its run time multiplied by its CPUs or, in a partition with weights, by the "
      "{} of its weighted resources.",
      has_option(facts.settings, "PriorityFlags", "MAX_TRES") ? "largest" : "sum");
  page.table({"In", "Weights"}, rows);
}

void backfill(Chapter& page, const Facts& facts) {
  page.section("Backfill");
  if (!text::lower(value_of(facts.settings, "SchedulerType").value_or("backfill"))
           .ends_with("backfill")) {
    page.say(
        "There is no backfill. When the first job in a partition's queue does not fit, those "
        "behind it wait too, however small they are.");
    return;
  }
  const auto window = argument_of(facts.settings, "SchedulerParameters", "bf_window");
  const auto minutes = text::whole_number(window.value_or("")).value_or(1440);
  page.say(
      "While Slurm gathers nodes for a large job, it starts others in the gaps if they will end in "
      "time. It plans {} ahead, and judges by each job's time limit. So the best way to start "
      "sooner is to ask for little more time than you need.",
      spoken(Duration::from_minutes(minutes)));
}

Markdown fate(const Facts& facts, PreemptMode mode) {
  if (mode == PreemptMode::cancel)
    return markup("A *cancelled* job ends, and you must submit it again.");
  if (mode == PreemptMode::suspend)
    return markup("A *suspended* job keeps its memory, and goes on when the other job has ended.");
  return markup(
      "A *requeued* job is stopped, and later runs its script again from the top, so have it save "
      "its state and resume from that. An interactive job{} is cancelled instead.",
      number_in(facts.settings, "JobRequeue") == 0 ? markup(", or one without `--requeue`,") : "");
}

Markdown without_known_preemption(const Facts& facts) {
  if (facts.preempts_by("qos"))
    return markup(
        "A job under one QOS may preempt a job under another. `sacctmgr show qos "
        "format=name,preempt,preemptmode` says which.");
  if (has_option(facts.settings, "PreemptMode", "GANG"))
    return "No job is stopped for another, but jobs that are given the same cores take turns on "
           "them.";
  return "No job is preempted: once yours has started, it keeps what it was given.";
}

void preemption(Chapter& page, const Facts& facts) {
  std::vector<Cells> rows;
  std::map<PreemptMode, Markdown> fates;
  const auto add = [&](Markdown victim, Markdown by, PreemptMode mode, const Settings& settings) {
    const Duration grace{number_in(settings, "GraceTime").value_or(0)};
    const bool warned = grace.seconds > 0 && mode != PreemptMode::suspend;
    rows.push_back({std::move(victim), std::move(by), spoken(mode), warned ? spoken(grace) : ""});
    fates[mode] = fate(facts, mode);
  };
  for (const auto& queue : facts.queues) {
    if (queue.preempted)
      add(markup("in {}", code(queue.name)), preemptors(queue), *queue.preempted, queue.settings);
  }
  for (const auto& qos : facts.cluster.qos) {
    if (const auto mode = facts.preempted(qos)) {
      add(markup("under QOS {}", code(qos.name)), markup("QOS {}", names(qos.preempted_by)), *mode,
          find_named(facts.qos, qos.name)->settings);
    }
  }
  page.section("Preemption");
  if (rows.empty()) {
    page.paragraph(without_known_preemption(facts));
    return;
  }
  const auto exempt = time_in(facts.settings, "PreemptExemptTime").value_or(Duration{});
  page.say("Some jobs must give way when others need their nodes{}.",
           exempt.seconds > 0 && !exempt.is_unlimited()
               ? ", though none is cancelled or requeued in its first " + spoken(exempt)
               : "");
  page.table({"A job", "Gives way to", "And is", "Notice"}, rows);
  for (const auto& [mode, text] : fates) page.paragraph(text);
  if (std::ranges::any_of(rows, [](const Cells& row) { return !row.back().empty(); }))
    page.say("The notice is a `SIGTERM` to the job's steps, which are what `srun` started.");
}

void reasons(Chapter& page, const Facts& facts) {
  std::vector<Cells> rows{
      {code("Priority"), "Other jobs are ahead of it.", "Wait, or ask for less time."},
      {code("Resources"), "It is next, and its nodes are still busy.", "Wait."},
      {code("Dependency"), "It waits for another job.", "Check that job."},
      {code("ReqNodeNotAvail"), "Nodes that it needs are down, or reserved for maintenance.",
       "Ask for less time, or for other nodes."},
      {listed({"PartitionTimeLimit", "PartitionNodeLimit", "PartitionConfig"}),
       "It asks for more than the partition allows, and will never start.",
       markup("Cancel it, and submit it within the [limits](partitions.md).")}};
  if (facts.enforces("limits")) {
    rows.push_back({listed({"QOS…", "Assoc…"}), "It would pass a limit of a QOS or an account.",
                    "Wait for other jobs to end. If it passes the limit by itself, ask for less."});
  }
  page.section("Why a job waits");
  page.say("Slurm gives a reason for each waiting job, and a start time once it has planned one:");
  page.query("squeue --me --start");
  page.table({"Reason", "Meaning", "What to do"}, rows);
}

}  // namespace

void write_queue_policy(Chapter& page, const Facts& facts) {
  page.say("When more is asked for than is free, these rules decide which job starts next.");
  page.prose(facts.text.pages.queue);
  priority(page, facts);
  fair_share(page, facts);
  charges(page, facts);
  backfill(page, facts);
  preemption(page, facts);
  reasons(page, facts);
}

}  // namespace cw::guide
