// In whose name a job is tried, and which access that takes.
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "explain/inquiry.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::explain {
namespace {

using slurm::Controller;
using slurm::Queue;
using slurm::Submitter;

/// Accounts differ in their limits, so a few are tried before a job is called impossible.
constexpr std::size_t most_stand_ins = 8;

/// For a cluster whose file leaves the database to the site.
Submitter assumed_member(const std::vector<const Queue*>& queues) {
  slurm::Ticket ticket;
  for (const auto* queue : queues) {
    const auto& access = queue->access;
    if (ticket.account.empty() && !access.accounts.empty())
      ticket.account = access.accounts.front();
    if (ticket.qos.empty() && !access.qos.empty() && !contains(access.qos, normal_qos))
      ticket.qos = access.qos.front();
  }
  return {ticket, true};
}

/// The first that all the partitions admit, or else one that they demand.
std::string likeliest_qos(const std::vector<std::string>& usable,
                          const std::vector<const Queue*>& queues) {
  const auto admitted = std::ranges::find_if(usable, [&](const std::string& each) {
    return std::ranges::all_of(
        queues, [&](const Queue* queue) { return Controller::admits_qos(*queue, each); });
  });
  const auto qos = admitted == usable.end() ? assumed_member(queues).ticket.qos : *admitted;
  return qos.empty() ? usable.front() : qos;
}

/// Keeps the few who are admitted by most of a request's partitions.
class StandIns {
 public:
  StandIns(const Controller& controller, const slurm::Request& request)
      : controller_(controller),
        request_(request),
        queues_(slurm::queues_for(controller, request).value_or(std::vector<const Queue*>())) {}

  void consider(const User* user, const std::string& account) {
    if (!request_.account.empty() && account != request_.account) return;
    const auto barred = 2 * std::ranges::count_if(queues_, [&](const Queue* queue) {
                          return !controller_.admits_account(*queue, account);
                        });
    if (!has_room({barred, false})) return;
    const auto usable = controller_.directory.usable_qos(
        user, account, queues_.empty() ? "" : queues_.front()->name);
    const auto qos = request_.qos.empty() ? likeliest_qos(usable, queues_) : request_.qos;
    const auto bars_qos = [&](const Queue* queue) { return !Controller::admits_qos(*queue, qos); };
    const Misfit misfit{barred + std::ranges::count_if(queues_, bars_qos), !contains(usable, qos)};
    if (!has_room(misfit)) return;
    if (misfit < std::exchange(least_, misfit)) best_.clear();
    best_.push_back({{"", account, qos}, true});
  }

  [[nodiscard]] std::vector<Submitter> best() const {
    return best_.empty() ? std::vector{assumed_member(queues_)} : best_;
  }

 private:
  /// How much of the partitions is closed, an account counting for more than a QOS; and whether
  /// the QOS is another's.
  using Misfit = std::pair<std::ptrdiff_t, bool>;

  [[nodiscard]] bool has_room(Misfit misfit) const {
    return misfit < least_ || (misfit == least_ && best_.size() < most_stand_ins);
  }

  const Controller& controller_;
  const slurm::Request& request_;
  std::vector<const Queue*> queues_;
  Misfit least_{std::numeric_limits<std::ptrdiff_t>::max(), true};
  std::vector<Submitter> best_;
};

/// People who could submit the request.
std::vector<Submitter> stand_ins_for(const Controller& controller, const slurm::Request& request) {
  StandIns stand_ins(controller, request);
  for (const auto& account : controller.cluster().accounts) {
    if (account.name != "root" || request.account == "root")
      stand_ins.consider(nullptr, account.name);
  }
  for (const auto& user : controller.cluster().users) {
    if (user.qos.empty() && user.associations.empty()) continue;
    for (const auto& account : user.accounts) stand_ins.consider(&user, account);
  }
  return stand_ins.best();
}

/// A group that lists no members is kept by the site's directory, which we cannot ask.
void review_groups(Inquiry& inquiry) {
  const auto& decision = inquiry.result.decision;
  const auto& user = decision.ticket.user;
  std::vector<std::string> unlisted;
  for (const auto& name : decision.job.queue->source->access.groups) {
    const auto* group = inquiry.controller.directory.group(name);
    if (group != nullptr && contains(group->members, user)) return;
    if (group == nullptr || group->members.empty()) unlisted.push_back(name);
  }
  if (unlisted.empty()) return;
  inquiry.report("partition",
                 {"assumed-member",
                  fmt::format("the job runs in partition '{}' only if {} is in Unix group {}, "
                              "whose members the cluster file does not list",
                              decision.partition, user, text::series(unlisted, "or")),
                  fmt::format("check with 'id {}', or list the members under 'groups'", user)});
}

}  // namespace

Trials::Trials(const Controller& controller, std::string user)
    : controller_(&controller),
      user_(std::move(user)),
      anonymous_(user_.empty() ||
                 (controller.cluster().users.empty() && controller.cluster().groups.empty())) {}

std::vector<std::string> Trials::own_accounts() const {
  const auto* user = controller_->directory.user(user_);
  return user == nullptr ? std::vector<std::string>() : user->accounts;
}

slurm::Decision Trials::decide(const slurm::Request& request) {
  if (!anonymous_) return slurm::decide(*controller_, request, {{user_}});

  auto& submitters = stand_ins_[fmt::format("{} {} {}", text::join(request.partitions, ","),
                                            request.account, request.qos)];
  if (submitters.empty()) submitters = stand_ins_for(*controller_, request);
  auto first = slurm::decide(*controller_, request, submitters.front());
  for (std::size_t i = 1;
       i < submitters.size() && !first.runs() && first.objection.why.starts_with("account"); ++i) {
    if (auto other = slurm::decide(*controller_, request, submitters[i]); other.runs())
      return other;
  }
  return first;
}

std::optional<slurm::Decision> Trials::submit(const slurm::Options& options) {
  const auto [request, mistakes] = slurm::read_request(options, controller_->version);
  if (std::ranges::any_of(
          mistakes, [](const Mistake& each) { return each.code.severity() == Severity::error; }))
    return std::nullopt;
  return decide(request);
}

std::optional<slurm::Decision> Trials::run(const slurm::Options& options) {
  auto decision = submit(options);
  if (decision && !decision->runs()) decision.reset();
  return decision;
}

void explain_access(Inquiry& inquiry) {
  if (!inquiry.trials.is_anonymous()) return review_groups(inquiry);
  const auto& decision = inquiry.result.decision;
  const auto& queue = *decision.job.queue;
  const auto& access = queue.access;
  std::vector<std::string> needs;
  std::vector<std::string> to_state;
  if (!inquiry.request.account.empty()) {
    needs.push_back("account " + inquiry.request.account);
  } else if (!access.accounts.empty()) {
    needs.push_back("account " + text::series(access.accounts, "or"));
  } else if (!access.deny_accounts.empty()) {
    needs.push_back("an account other than " + text::series(access.deny_accounts, "or"));
  }
  if (inquiry.request.qos.empty() && !access.qos.empty() && !contains(access.qos, normal_qos)) {
    needs.push_back("QOS " + text::series(access.qos, "or"));
  } else if (decision.ticket.qos != normal_qos) {
    needs.push_back("QOS " + decision.ticket.qos);
  }
  if (inquiry.request.qos.empty() && decision.ticket.qos != normal_qos)
    to_state.push_back("--qos=" + decision.ticket.qos);
  if (inquiry.request.account.empty() && !access.accounts.empty())
    to_state.push_back("--account=" + decision.ticket.account);
  if (const auto& groups = queue.source->access.groups; !groups.empty()) {
    const auto* first = inquiry.controller.directory.group(groups.front());
    const bool on_request = first != nullptr && !first->on_request.empty();
    needs.push_back(
        "Unix group " + text::series(groups, "or") +
        (on_request ? fmt::format(" (ask {})", text::printable(first->on_request)) : ""));
  }
  if (needs.empty()) return;
  inquiry.report(
      "partition",
      {"needs-access",
       fmt::format("in partition '{}' the job needs {}", queue.name, text::series(needs)),
       fmt::format("{}see your own with 'id' and 'sacctmgr show associations user=$USER'",
                   to_state.empty()
                       ? ""
                       : fmt::format("add {} or the like, unless that is your default; ",
                                     text::join(to_state, " ")))});
}

}  // namespace cw::explain
