// The nearest requests that work. Each is found by trying it, so none can be wrong.
#include <fmt/core.h>

#include "diag/suggest.h"
#include "explain/inquiry.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::explain {
namespace {

using slurm::Count;
using slurm::Option;
using slurm::Options;

// Where the search starts from when a job asks for all there is.
constexpr Count any_node = Count{1} << 28;
constexpr Count ten_years = Count{10} * 365 * 24 * 60;

Count largest_default(const slurm::Controller& controller) {
  Count most = 1;
  for (const auto& queue : controller.queues)
    most = std::max(most, queue.default_memory.mib > 0 ? queue.default_memory.mib : any_node);
  return most;
}

bool is_memory(std::string_view name) { return name.starts_with("mem") || name == "tmp"; }

Options with(Options options, const std::string& name, std::optional<std::string> value) {
  const auto found = std::ranges::find(options, name, &Option::name);
  (found == options.end() ? options.emplace_back(Option{name}) : *found).value = std::move(value);
  return options;
}

/// An option that asks for an amount, which can be turned down.
struct Knob {
  std::string name;
  Count asked = 0;
  std::string before;  ///< What stands around the amount in the value.
  std::string after;

  [[nodiscard]] Options set(Options options, Count amount) const {
    auto number = std::to_string(amount);
    if (is_memory(name)) number = slurm::mib_value(amount);
    if (name == "time") number = slurm::minutes_value(amount);
    return with(std::move(options), name, before + number + after);
  }
};

std::optional<Knob> knob_of(const Option& option, const slurm::Request& request) {
  const auto& name = option.name;
  const auto value = option.value.value_or("");
  if (option.bearing != slurm::Bearing::modelled) return std::nullopt;
  if (name == "time") return Knob{name, std::min(request.time, ten_years)};
  if (name == "nodes")
    return Knob{name, request.max_nodes + (request.min_nodes < request.max_nodes ? 1 : 0)};
  if (is_memory(name)) {
    const auto mib = slurm::read_mib(value).value_or(0);
    return Knob{name, mib == 0 ? any_node : std::min(mib, any_node)};
  }
  const bool counts = name.starts_with("ntasks") || name.find("pus") != std::string::npos ||
                      name == "gres" || name == "array";
  const auto end = std::min(value.find('%'), value.size());
  const auto start = value.substr(0, end).find_last_of(":-") + 1;
  const auto amount = text::whole_number(value.substr(start, end - start));
  if (!counts || !amount) return std::nullopt;
  return Knob{name, *amount, value.substr(0, start), value.substr(end)};
}

class Search {
 public:
  explicit Search(Inquiry& inquiry) : inquiry_(&inquiry) {
    const auto last = last_of_each(inquiry.options);
    for (const auto& option : inquiry.options) {
      if (last.at(option.name) == &option) asked_.push_back(option);
    }
    const auto& blamed = inquiry.result.decision.objection.option;
    const auto* culprit = option_like(asked_, blamed);
    blamed_ = culprit == nullptr ? blamed : culprit->name;
    for (const auto& option : asked_) {
      if (auto knob = knob_of(option, inquiry.request)) knobs_.push_back(std::move(*knob));
    }
    // What was left to a default can be stated.
    if (culprit == nullptr && (blamed == "time" || is_memory(blamed)))
      knobs_.push_back(
          {blamed, blamed == "time" ? ten_years : largest_default(inquiry.controller)});
    std::ranges::stable_partition(knobs_, [&](const Knob& knob) { return knob.name == blamed_; });
  }

  std::vector<Remedy> remedies() {
    std::vector<Remedy> found;
    const auto add = [&](const std::optional<Options>& options) {
      if (auto decision = options ? inquiry_->trials.run(*options) : std::nullopt)
        found.push_back(describe(*options, std::move(*decision)));
      return !found.empty();
    };
    const bool respelt = add(first_that_runs(renamings(asked_)));
    if (!respelt) add(turn_down_one());
    if (!respelt || blamed_ == "account") add(first_that_runs(other_partitions(asked_)));
    std::ignore = !found.empty() || add(turn_down_all()) || add(without_blamed());
    return found;
  }

 private:
  bool runs(const Options& options) { return inquiry_->trials.run(options).has_value(); }

  std::optional<Options> first_that_runs(const std::vector<Options>& candidates) {
    const auto found =
        std::ranges::find_if(candidates, [&](const Options& each) { return runs(each); });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
  }

  /// The largest amount below the one asked for at which the job runs. The least is not always
  /// one that runs, so this halves until it finds one, and then bisects upwards.
  std::optional<Count> largest(const Options& options, const Knob& knob) {
    auto fails = knob.asked;
    auto works = fails / 2;
    for (; works > 0 && !runs(knob.set(options, works)); works /= 2) fails = works;
    if (works == 0) return std::nullopt;
    while (fails - works > 1) {
      const auto middle = works + ((fails - works) / 2);
      (runs(knob.set(options, middle)) ? works : fails) = middle;
    }
    return works;
  }

  /// The blamed option if that is enough, or else the one that loses least.
  std::optional<Options> turn_down_one() {
    std::optional<Options> best;
    double kept = 0;
    for (const auto& knob : knobs_) {
      const auto amount = largest(asked_, knob).value_or(0);
      if (const auto share = static_cast<double>(amount) / static_cast<double>(knob.asked);
          share > kept) {
        best = knob.set(asked_, amount);
        kept = share;
      }
      if (best && knob.name == blamed_) break;
    }
    return best;
  }

  /// For a request with several faults: from the least of everything, each back up in turn.
  std::optional<Options> turn_down_all() {
    auto least = asked_;
    for (const auto& knob : knobs_) least = knob.set(std::move(least), 1);
    auto starts = renamings(least);
    starts.insert(starts.begin(), least);
    std::ranges::move(other_partitions(least), std::back_inserter(starts));
    auto options = first_that_runs(starts);
    for (auto knob = knobs_.rbegin(); knob != knobs_.rend() && options; ++knob) {
      const auto* original = slurm::find_option(asked_, knob->name);
      const auto restored = original == nullptr ? knob->set(*options, knob->asked)
                                                : with(*options, knob->name, original->value);
      options =
          runs(restored) ? restored : knob->set(*options, largest(*options, *knob).value_or(1));
    }
    return options;
  }

  [[nodiscard]] Options without_blamed() const {
    auto options = asked_;
    std::erase_if(options, [&](const Option& option) { return option.name == blamed_; });
    return options;
  }

  /// The same request under another account or QOS, or with a name spelt as the cluster spells it.
  [[nodiscard]] std::vector<Options> renamings(const Options& options) const {
    const auto& controller = inquiry_->controller;
    const auto& request = inquiry_->request;
    std::vector<Options> all;
    const auto respell = [&](const std::string& option, const std::string& typed,
                             const std::vector<std::string>& known) {
      constexpr std::size_t most = 8;
      if (all.size() >= most) return;
      const auto* given = slurm::find_option(options, option);
      const auto meant = nearest(typed, known);
      if (given != nullptr && meant && !contains(known, typed))
        all.push_back(
            with(options, option, text::replace_all(given->value.value_or(""), typed, *meant)));
    };
    std::vector<std::string> features;
    std::vector<std::string> gres_words;
    for (const auto& type : controller.types) {
      std::ranges::copy(type.features, std::back_inserter(features));
      for (const auto& gres : type.gres)
        gres_words.insert(gres_words.end(), {gres.name, gres.type});
    }
    for (const auto& name : request.partitions)
      respell("partition", name, names_of(controller.queues));
    for (const auto& name : text::words(request.constraint, "&|,()[]"))
      respell("constraint", name, features);
    for (const auto& gres : request.gres) {
      respell(gres.option, gres.name, gres_words);
      if (gres.type.empty()) continue;
      respell(gres.option, gres.type, gres_words);
      const auto* given = slurm::find_option(options, gres.option);
      const auto value = given == nullptr ? "" : given->value.value_or("");
      if (!contains(gres_words, gres.type) && value.find(gres.type + ":") != std::string::npos)
        all.push_back(with(options, gres.option, text::replace_all(value, gres.type + ":", "")));
    }
    respell("account", request.account, names_of(controller.cluster().accounts));
    respell("qos", request.qos, names_of(controller.cluster().qos));
    for (const auto& account : inquiry_->trials.own_accounts())
      all.push_back(with(options, "account", account));
    if (blamed_ == "qos" || blamed_ == "account") {
      all.push_back(with(options, "qos", std::string(normal_qos)));
      for (const auto& qos : controller.cluster().qos)
        all.push_back(with(options, "qos", qos.name));
    }
    return all;
  }

  /// Those that are open to all and not preempted come first.
  [[nodiscard]] std::vector<Options> other_partitions(const Options& options) const {
    std::multimap<int, const slurm::Queue*> by_cost;
    for (const auto& queue : inquiry_->controller.queues) {
      const auto& access = queue.access;
      const bool open = access.accounts.empty() && access.groups.empty() && access.qos.empty();
      if (!queue.hidden)
        by_cost.emplace((open ? 0 : 1) + (queue.preemptible ? 2 : 0) -
                            (open && !inquiry_->request.wants_gpus() ? 2 : 0),
                        &queue);
    }
    std::vector<Options> all;
    for (const auto& [cost, queue] : by_cost)
      all.push_back(with(options, "partition", queue->name));
    return all;
  }

  [[nodiscard]] Remedy describe(const Options& options, slurm::Decision decision) const {
    Remedy remedy{.decision = std::move(decision)};
    std::vector<std::string> changes;
    for (const auto& option : options) {
      remedy.arguments.push_back(option.spelling());
      const auto* before = slurm::find_option(asked_, option.name);
      if (before != nullptr && before->value == option.value) continue;
      changes.push_back(option.spelling());
      if (is_memory(option.name) && option.spelling().ends_with('G'))
        changes.back() +=
            fmt::format(" ({} MB)", slurm::read_mib(option.value.value_or("")).value_or(0));
    }
    remedy.change = changes.empty() ? "leave out --" + blamed_ : "use " + text::series(changes);
    return remedy;
  }

  Inquiry* inquiry_;
  Options asked_;
  std::string blamed_;
  std::vector<Knob> knobs_;
};

}  // namespace

void explain_refusal(Inquiry& inquiry) {
  auto& [decision, remedies, without_effect, diagnostics] = inquiry.result;
  remedies = Search(inquiry).remedies();
  std::vector<std::string> changes;
  for (const auto& remedy : remedies) changes.push_back(remedy.change);
  const auto fix = changes.empty() ? "no request near this one runs; ask the site's support"
                                   : text::join(changes, ", or ");
  const auto& [option, why, slurm_says] = decision.objection;
  if (decision.outcome == slurm::Outcome::rejected) {
    inquiry.report(option, {"job-rejected", "Slurm refuses the job: " + why, fix});
  } else {
    inquiry.report(option, {"job-pends", "Slurm takes the job and never starts it: " + why, fix});
  }
}

}  // namespace cw::explain
