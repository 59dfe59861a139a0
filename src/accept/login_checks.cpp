// Real log-ins over SSH, from hosts that stand in for the networks outside.
#include <set>

#include "accept/derive.h"
#include "accept/log_in.h"
#include "generate/access/files.h"
#include "lab/subjects/access.h"
#include "model/firewall.h"
#include "os/clock.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::accept {
namespace {

using Kind = Reception::Kind;
using Standing = lab::Visitor::Standing;

/// A policy's ways in. Until `to` is set, a log-in goes to the first login host.
struct Doors {
  explicit Doors(const Site& tested)
      : cluster(tested.cluster),
        policy(*cluster.access),
        visitors(lab::visitors_of(cluster)),
        login(login_hosts(cluster).front()) {}

  const Cluster& cluster;
  const AccessPolicy& policy;
  std::vector<lab::Visitor> visitors;
  std::string login;

  [[nodiscard]] LogIn from(const lab::Visitor& visitor,
                           const std::string& user = lab::outsider) const {
    return {visitor.host, user, visitor.address.is_ipv6 ? lab::login_ipv6_address : login,
            !policy.takes_passwords()};
  }

  /// The first IPv4 visitor of that standing, since only the login host has IPv6; or null.
  [[nodiscard]] const lab::Visitor* first(Standing standing) const {
    const auto found = std::ranges::find_if(visitors, [&](const lab::Visitor& each) {
      return each.standing == standing && !each.address.is_ipv6;
    });
    return found == visitors.end() ? nullptr : &*found;
  }

  /// From an allowed network; from inside, if the policy allows no other.
  [[nodiscard]] LogIn usual(const std::string& user = lab::outsider) const {
    const auto* visitor = first(Standing::allowed);
    return visitor != nullptr ? from(*visitor, user)
                              : LogIn{login, user, login, !policy.takes_passwords()};
  }
};

/// A log-in, and what must come of it.
struct Trial {
  LogIn attempt;
  bool gets_in = true;
  std::string reason;  ///< What a refused user must be told.
};

Finding run_trials(const Scheduler& scheduler, const std::vector<Trial>& trials) {
  std::vector<std::string> evidence;
  for (const auto& [attempt, gets_in, reason] : trials) {
    const auto reception = try_log_in(scheduler, attempt);
    const auto story = fmt::format("{}@{} {}", attempt.user, attempt.to, reception.told());
    const bool kept_out = (reception.kind == Kind::refused || reception.kind == Kind::firewalled) &&
                          reception.shown.find(reason) != std::string::npos;
    if (gets_in ? reception.kind != Kind::admitted : !kept_out) return failed("{}", story);
    evidence.push_back(story);
  }
  return passed("{}", text::join(evidence, "; "));
}

LabCheck trying(std::string name, std::vector<Trial> trials) {
  return {std::move(name), [trials = std::move(trials)](Scheduler& scheduler) {
            return run_trials(scheduler, trials);
          }};
}

/// Each layer must hold by itself, so the firewall is then opened to this one address.
Finding check_kept_out(const Scheduler& scheduler, const LogIn& attempt,
                       const AddressRange& address, bool has_firewall) {
  const auto text = to_string(address);
  const auto by_sshd = [&](const char* when) {
    const auto reception = try_log_in(scheduler, attempt);
    return Finding{reception.kind == Kind::refused ? Status::pass : Status::fail,
                   fmt::format("{}{} {}", when, text, reception.told())};
  };
  if (!has_firewall || scheduler.lab().status().left_out.contains("firewall")) return by_sshd("");

  const auto first = try_log_in(scheduler, attempt);
  if (first.kind != Kind::firewalled)
    return failed("{} passes the firewall, and {}", text, first.told());
  const auto opened =
      scheduler.ask({"nft", fmt::format("insert rule inet cluster input {} saddr {} accept",
                                        address.is_ipv6 ? "ip6" : "ip", text)});
  if (!opened) return failed("{}", opened.error().message);
  const auto second = by_sshd("without the firewall, ");
  if (const auto closed = scheduler.ask({"nft", "-f", generate::firewall_path}); !closed)
    return failed("{}", closed.error().message);
  return second.status == Status::pass
             ? passed("{} is stopped by the firewall, and without it by sshd", text)
             : second;
}

std::string network_of(const lab::Visitor& visitor) {
  return fmt::format("{}{}", visitor.network.empty() ? "an outside address" : visitor.network,
                     visitor.address.is_ipv6 ? " over IPv6" : "");
}

void add_networks(LabChecks& checks, const Doors& doors) {
  const auto* method = doors.policy.takes_passwords() ? "password" : "key";
  for (const auto& visitor : doors.visitors) {
    const auto attempt = doors.from(visitor);
    if (visitor.standing == Standing::allowed) {
      checks.push_back(
          trying(fmt::format("a {} from {} gets in", method, network_of(visitor)), {{attempt}}));
    } else if (visitor.standing != Standing::administrative) {
      checks.push_back({fmt::format("nobody gets in from {}", network_of(visitor)),
                        [=, firewall = has_firewall(doors.cluster)](Scheduler& scheduler) {
                          return check_kept_out(scheduler, attempt, visitor.address, firewall);
                        }});
    }
  }
}

void add_methods(LabChecks& checks, const Doors& doors) {
  const auto& policy = doors.policy;
  auto other = doors.usual();
  other.with_key = !other.with_key;
  if (!policy.takes_passwords()) {
    checks.push_back(trying("a password is refused", {{other, false}}));
  } else if (policy.sets_methods()) {
    checks.push_back(trying(policy.takes_keys() ? "a key gets in" : "a key is refused",
                            {{other, policy.takes_keys()}}));
  }
  if (policy.banner.empty()) return;
  checks.push_back({"the banner is shown",
                    [attempt = doors.usual(), banner = policy.banner](Scheduler& scheduler) {
                      const auto shown = try_log_in(scheduler, attempt).shown;
                      // In the lab's plain locale, ssh writes all that is not ASCII as escapes.
                      const auto missing = [&](const std::string& word) {
                        return std::ranges::all_of(
                                   word, [](char c) { return c > ' ' && c <= '~' && c != '\\'; }) &&
                               shown.find(word) == std::string::npos;
                      };
                      return std::ranges::any_of(text::words(banner), missing)
                                 ? failed("ssh does not show it")
                                 : passed("before the log-in");
                    }});
}

void add_projects(LabChecks& checks, const Doors& doors) {
  checks.push_back(trying("an expired project lets nobody in",
                          {{doors.usual(lab::lapsed_user), false, "expired"}}));
  checks.push_back(trying("a user in no project is refused",
                          {{doors.usual(lab::stranger), false, "not a member"}}));
  std::vector<Trial> trials;
  for (const auto& user : lab::sample_members(doors.cluster)) {
    const bool has_open_project =
        std::ranges::any_of(doors.policy.projects, [&](const Project& project) {
          return project.is_open(os::today()) && contains(members_of(doors.cluster, project), user);
        });
    trials.push_back({doors.usual(user), has_open_project, "control plan"});
  }
  if (!trials.empty()) checks.push_back(trying("only the members of open projects get in", trials));
}

void add_administrators(LabChecks& checks, const Site& site, const Doors& doors) {
  const auto& policy = doors.policy;
  const auto controller = controller_host(doors.cluster);
  const auto* desk = doors.first(policy.administrators.from.empty() ? Standing::allowed
                                                                    : Standing::administrative);
  const auto* elsewhere = doors.first(Standing::allowed);
  const bool is_barred_elsewhere =
      elsewhere != nullptr &&
      !without({elsewhere->address}, allowed_to_administrators(doors.cluster)).empty();
  std::vector<Trial> trials;
  for (const auto& user : lab::sample_administrators(doors.cluster)) {
    LogIn attempt{desk != nullptr ? desk->host : doors.login, user, doors.login,
                  policy.administrators_have_keys()};
    trials.push_back({attempt});
    attempt.to = controller;
    if (controller != doors.login) trials.push_back({attempt});
    if (is_barred_elsewhere)
      trials.push_back({{elsewhere->host, user, doors.login, attempt.with_key}, false});
  }
  checks.push_back(trying(policy.administrators.from.empty()
                              ? "the administrators get in"
                              : "the administrators get in, and only from their networks",
                          trials));
  if (!entrance_of(doors.cluster, HostRoles(site.inventory, controller)).users.empty()) return;
  checks.push_back(
      trying("the controller admits no user",
             {{{doors.login, lab::outsider, controller, !policy.takes_passwords()}, false}}));
}

LabCheck directory_check(const Doors& doors, const UserDirectory& directory) {
  std::vector<Trial> trials{{doors.usual(lab::directory_user)}};
  if (!directory.groups.empty()) trials.push_back({doors.usual(lab::directory_guest), false});
  return needing("directory", trying(directory.groups.empty()
                                         ? "a user of the directory gets in"
                                         : "a user of the directory gets in, if in its groups",
                                     trials));
}

Finding check_job_opens_node(Scheduler& scheduler, const Job& job, LogIn attempt) {
  auto before = run_trials(scheduler, {{attempt, false, "no active jobs"}});
  if (before.status != Status::pass) return before;
  const auto id = scheduler.submit_sleeper(job.with({"--nodelist=" + attempt.to}));
  if (!id) return failed("{}", id.error().message);
  if (const auto state = scheduler.settle(*id)["JobState"]; state != "RUNNING")
    return failed("the job is {}", state);
  // The job's steps start on the node a moment after the controller calls it running.
  Reception reception;
  os::wait_until(Duration{10}, [&] {
    reception = try_log_in(scheduler, attempt);
    return reception.kind == Kind::admitted;
  });
  if (reception.kind != Kind::admitted)
    return failed("with a job on {}, {} {}", attempt.to, attempt.user, reception.told());
  return passed("{} is refused by {} until a job of theirs runs there", attempt.user, attempt.to);
}

/// On the first node that runs sshd, and that the lab's ordinary user can have a job on.
void add_node(LabChecks& checks, const Site& site, const Doors& doors) {
  const auto started = hosts_of(site.nodes());
  for (const auto& host : lab::ssh_hosts(site.cluster, {started.begin(), started.end()})) {
    const HostRoles roles(site.inventory, host);
    auto job =
        entrance_of(site.cluster, roles).needs_job ? site.job_on(*roles.nodes, 1) : std::nullopt;
    if (!job || !job->partition->access.groups.empty() ||
        !site.inventory.holds(*job->partition, host))
      continue;
    job->ticket.user = lab::outsider;
    // Without a subnet, a node knows the login host from no other.
    const auto from = inside(site.cluster).empty() ? doors.usual().from : doors.login;
    const LogIn attempt{from, lab::outsider, host, !doors.policy.takes_passwords()};
    checks.push_back(
        needing("adopt", {"a node admits only a user with a job on it", [=](Scheduler& scheduler) {
                            return check_job_opens_node(scheduler, *job, attempt);
                          }}));
    return;
  }
}

Finding check_host_keys(const Scheduler& scheduler, const std::vector<std::string>& pool) {
  std::set<std::string> keys;
  int hosts = 0;
  for (const auto& host : pool) {
    if (!scheduler.lab().status().keepers.contains(host)) continue;
    const auto said =
        text::words(scheduler.ask({"ssh-keyscan", "-T", "20", "-t", "ed25519", host}).value_or(""));
    if (said.empty()) return failed("{} shows no host key", host);
    keys.insert(said.back());
    ++hosts;
  }
  return {
      keys.size() == 1 ? Status::pass : Status::fail,
      fmt::format("{} show {}", text::count(hosts, "host"), text::count(std::ssize(keys), "key"))};
}

LabChecks ssh_checks(const Site& site) {
  const Doors doors(site);
  const auto& policy = doors.policy;
  LabChecks checks;
  if (policy.guards_ssh()) {
    add_networks(checks, doors);
    add_methods(checks, doors);
  }
  if (policy.by_project) add_projects(checks, doors);
  if (policy.administrators.are_named()) add_administrators(checks, site, doors);
  if (policy.directory) checks.push_back(directory_check(doors, *policy.directory));
  for (auto& check : checks) check.uses_slurm = false;
  if (policy.nodes_need_job) add_node(checks, site, doors);
  if (has_login_pool(site.cluster)) {
    checks.push_back({"the login hosts show one host key", [&](Scheduler& scheduler) {
                        return check_host_keys(scheduler, site.cluster.roles.login.hosts);
                      }});
  }
  return checks;
}

}  // namespace

LabChecks login_checks(const Site& site) {
  if (!site.cluster.access) return {};
  auto checks = ssh_checks(site);
  for (auto& check : checks) check = needing("ssh", std::move(check));
  std::ranges::move(firewall_checks(site), std::back_inserter(checks));
  return checks;
}

}  // namespace cw::accept
