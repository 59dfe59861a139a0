#include "fabric/traffic/bandwidth.h"

#include <algorithm>
#include <limits>

#include "fabric/traffic/sharing.h"

namespace cw::fabric {
namespace {

/// The flows of one step.
class Step {
 public:
  Step(const Network& network, int most_flows)
      : network_(&network),
        most_flows_(most_flows),
        loads_(network.capacities().size()),
        sends_(network.ranks()) {}

  void add(Flow flow) {
    network_->trace(flow.from, flow.to, links_);
    for (const int link : links_) ++loads_[link];
    if (flow.measured) {
      sends_[flow.from] = true;
      ++measured_flows_;
    }
    too_many_ = paths_.size() == most_flows_;
    if (too_many_) return;
    paths_.add(links_);
    measured_.push_back(flow.measured);
  }

  [[nodiscard]] bool empty() const { return measured_flows_ == 0; }

  struct Outcome {
    double messages = 0;  ///< For each sender.
    double slowest = std::numeric_limits<double>::max();
    std::optional<double> mean;
  };

  [[nodiscard]] Outcome outcome() const {
    const auto senders = static_cast<double>(std::count(sends_.begin(), sends_.end(), true));
    Outcome outcome{static_cast<double>(measured_flows_) / senders};
    if (too_many_) {
      outcome.slowest = least_share();
      return outcome;
    }
    double sum = 0;
    const auto rates = share_fairly(paths_, network_->capacities());
    for (int flow = 0; flow < paths_.size(); ++flow) {
      if (!measured_[flow]) continue;
      sum += rates[flow];
      outcome.slowest = std::min(outcome.slowest, rates[flow]);
    }
    outcome.mean = sum / senders;
    return outcome;
  }

 private:
  /// The slowest flows are those of the first link to fill, so the loads alone give their rate.
  [[nodiscard]] double least_share() const {
    double least = std::numeric_limits<double>::max();
    for (std::size_t link = 0; link < loads_.size(); ++link) {
      if (loads_[link] > 0) least = std::min(least, network_->capacities()[link] / loads_[link]);
    }
    return least;
  }

  const Network* network_;
  int most_flows_;
  std::vector<unsigned> loads_;
  std::vector<bool> sends_;
  std::int64_t measured_flows_ = 0;
  bool too_many_ = false;
  Paths paths_;
  std::vector<bool> measured_;
  std::vector<int> links_;
};

class Meter : public Traffic {
 public:
  Meter(const Network& network, int most_flows) : blank_(network, most_flows), step_(blank_) {}

  void end_step() override {
    if (!step_.empty()) outcomes_.push_back(step_.outcome());
    step_ = blank_;
  }

  // A step lasts as long as its slowest flow takes. That flow gains nothing when others end, since
  // all on its link are as slow.
  [[nodiscard]] std::optional<Bandwidth> reading() const {
    if (outcomes_.empty()) return std::nullopt;
    Bandwidth bandwidth;
    double means = 0;
    double messages = 0;
    double time = 0;
    for (const auto& outcome : outcomes_) {
      means += outcome.mean.value_or(0);
      messages += outcome.messages;
      time += 1 / outcome.slowest;
      bandwidth.by_step.push_back(outcome.messages * outcome.slowest);
    }
    bandwidth.lockstep = messages / time;
    if (std::ranges::all_of(outcomes_, [](const auto& each) { return each.mean.has_value(); }))
      bandwidth.mean = means / static_cast<double>(outcomes_.size());
    return bandwidth;
  }

 private:
  void add(Flow flow) override { step_.add(flow); }

  Step blank_;
  Step step_;
  std::vector<Step::Outcome> outcomes_;
};

}  // namespace

std::optional<Bandwidth> model(const Network& network, const Pattern& pattern, const Job& job,
                               int most_flows) {
  Meter meter(network, most_flows);
  pattern.play(job, meter);
  return meter.reading();
}

}  // namespace cw::fabric
