#include "sched/slurm/shares.h"

#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace cw::sched {

Shares::Shares(const slurm::Directory& directory, const PriorityRules& rules)
    : directory_(&directory), rules_(&rules), nodes_(1), accounts_{{"", 0}, {"root", 0}} {
  // Idle associations count too: a factor is a rank among all of them.
  const auto& cluster = directory.cluster();
  if (directory.user("root") == nullptr) member("root", "root", nullptr);
  for (const auto& each : cluster.accounts) account(each.name);
  for (const auto& user : cluster.users) {
    for (const auto& own : user.associations) member(user.name, own.account, &own);
    for (const auto& name : user.accounts)
      member(user.name, name, slurm::Directory::association(user, name));
  }
}

int Shares::add(int parent, const Association* source, bool is_user) {
  nodes_[parent].children.push_back(size());
  auto& node = nodes_.emplace_back(Node{.parent = parent, .is_user = is_user});
  if (source != nullptr) {
    node.defers = source->shares_with_parent;
    node.shares = node.defers ? 0 : source->share.value_or(1);
  }
  return size() - 1;
}

/// An account whose share is `parent` is no level of its own.
int Shares::account(const std::string& name) {
  if (const auto known = accounts_.find(name); known != accounts_.end()) return known->second;
  accounts_[name] = 0;  // Ends a cycle of parents.
  const auto* source = directory_->account(name);
  const int parent = source != nullptr ? account(source->parent) : 0;
  const bool is_level = source == nullptr || !source->shares_with_parent;
  return accounts_[name] = is_level ? add(parent, source, false) : parent;
}

int Shares::member(const std::string& user, const std::string& account, const Association* source) {
  const auto [found, is_new] = members_.try_emplace({user, account, source});
  if (is_new) found->second = add(this->account(account), source, true);
  return found->second;
}

int Shares::association(const slurm::Ticket& ticket, std::string_view partition) {
  const auto* user = directory_->user(ticket.user);
  const bool belongs = user != nullptr && contains(user->accounts, ticket.account);
  return member(
      ticket.user, ticket.account,
      belongs ? slurm::Directory::association(*user, ticket.account, partition) : nullptr);
}

void Shares::change_rate(int association, double change, Seconds now) {
  auto& node = nodes_[association];
  node.rate += change;
  node.promised += change * static_cast<double>(next_period_ - now);
}

void Shares::advance(Seconds now) {
  if (now < next_period_) return;
  const auto periods = 1 + ((now - next_period_) / rules_->period);
  next_period_ += periods * rules_->period;
  if (rules_->fair_share == 0) return;

  const auto period = static_cast<double>(rules_->period);
  const auto passed = static_cast<double>(periods);
  const double kept = rules_->half_life > 0
                          ? std::pow(1 - (0.693 / static_cast<double>(rules_->half_life)), period)
                          : 1;
  const double kept_in_all = std::pow(kept, passed);
  // What the periods after the first leave of a second's use in each.
  const double steady = kept < 1 ? (kept - kept_in_all) / (1 - kept) : passed - 1;
  for (auto& node : nodes_) {
    if (!node.is_user) continue;
    if (node.rate < 1e-6) node.rate = 0;  // Sums of doubles do not quite cancel.
    node.usage = ((node.usage + node.promised) * kept_in_all) + (node.rate * period * steady);
    node.promised = node.rate * period;
  }
  stale_ = true;
}

void Shares::weigh() {
  stale_ = false;
  for (auto& node : nodes_ | std::views::reverse) {
    if (node.is_user) continue;
    node.usage = 0;
    for (const int child : node.children) node.usage += nodes_[child].usage;
  }
  if (!rules_->fair_tree) return weigh_classically(0, 1, 1);

  for (const auto& parent : nodes_) {
    double shares = 0;
    for (const int child : parent.children) shares += nodes_[child].shares;
    for (const int index : parent.children) {
      auto& child = nodes_[index];
      const bool first = child.defers || (child.usage <= 0 && child.shares > 0);
      child.level = child.shares > 0 ? child.shares / shares * parent.usage / child.usage : 0;
      if (first) child.level = std::numeric_limits<double>::infinity();
    }
  }
  auto next = static_cast<int>(members_.size());
  int shared = next;
  rank(nodes_[0].children, next, shared, false);
}

/// Fair Tree (Cox and Morrison, 2014). Users take ranks from the top, in a walk that visits the
/// least served first. `tied` says that the first of them shares the last rank given.
void Shares::rank(std::vector<int> siblings, int& next, int& shared, bool tied) {
  std::ranges::sort(siblings, {}, [&](int index) {
    return std::tuple(-nodes_[index].level, !nodes_[index].is_user, index);
  });
  for (auto at = siblings.begin(); at != siblings.end();) {
    const double level = nodes_[*at].level;
    std::vector<int> pooled;  // The children of accounts that tie.
    for (; at != siblings.end() && nodes_[*at].level == level; ++at) {
      auto& node = nodes_[*at];
      pooled.insert(pooled.end(), node.children.begin(), node.children.end());
      if (!node.is_user) continue;
      if (!std::exchange(tied, true)) shared = next;
      node.factor = shared / static_cast<double>(members_.size());
      --next;
    }
    if (!pooled.empty()) rank(std::move(pooled), next, shared, tied);
    tied = false;
  }
}

/// `share` and `usage` are the parent's, as fractions of the cluster's.
void Shares::weigh_classically(int parent, double share, double usage) {
  double shares = 0;
  for (const int child : nodes_[parent].children) shares += nodes_[child].shares;
  for (const int index : nodes_[parent].children) {
    auto& child = nodes_[index];
    const double part = child.defers ? 1 : child.shares / std::max(shares, 1.0);
    const double own = child.usage > 0 ? child.usage / nodes_[0].usage : 0;
    const double effective = parent == 0 ? own : own + ((usage - own) * part);
    child.factor =
        share * part > 0 ? std::exp2(-effective / (share * part) / rules_->dampening) : 0;
    weigh_classically(index, share * part, effective);
  }
}

}  // namespace cw::sched
