#include "slurm/request/admission.h"

#include <fmt/core.h>

#include "slurm/conf/derive.h"
#include "slurm/request/constraint.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

constexpr const char* bad_account = "Invalid account or account/partition combination specified";
constexpr const char* bad_qos = "Invalid qos specification";
constexpr const char* bad_node_count = "Node count specification invalid";

Objection unknown(std::string option, std::string_view kind, std::string_view name,
                  std::vector<std::string> known, std::string slurm_says) {
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  return {std::move(option),
          fmt::format(
              "there is no {} {}; {}", kind, text::quote(name),
              known.empty() ? "the cluster has none" : "the cluster has " + text::series(known)),
          std::move(slurm_says)};
}

std::optional<Objection> unknown_hosts(const Controller& controller, const Request& request) {
  constexpr const char* says = "Invalid node name specified";
  for (const auto* list : {&request.hosts, &request.excluded_hosts}) {
    for (const auto& host : *list) {
      const auto* option = list == &request.hosts ? "nodelist" : "exclude";
      if (controller.host(host) == nullptr)
        return Objection{option, "there is no node " + text::quote(host), says};
      if (list == &request.hosts && std::ranges::binary_search(request.excluded_hosts, host))
        return Objection{"exclude", host + " is both required and excluded", says};
    }
  }
  return std::nullopt;
}

std::optional<Objection> unknown_features(const Controller& controller, const Request& request) {
  constexpr const char* says = "Invalid feature specification";
  const auto constraint = Constraint::read(request.constraint);
  if (!constraint)
    return Objection{
        "constraint",
        text::quote(request.constraint) + " is not a list of features joined by & or |", says};
  for (const auto& feature : constraint->features()) {
    if (std::ranges::any_of(controller.types,
                            [&](const NodeType& type) { return contains(type.features, feature); }))
      continue;
    std::vector<std::string> known;
    for (const auto& type : controller.types)
      std::ranges::copy(type.features, std::back_inserter(known));
    return unknown("constraint", "feature", feature, known, says);
  }
  return std::nullopt;
}

std::optional<Objection> unknown_gres(const Controller& controller, const Request& request) {
  const auto known = options_of(value_of(controller.settings, "GresTypes").value_or(""));
  const bool cons_tres =
      controller.queues.empty() || controller.queues.front().selection.counts_gpus_by_job;
  for (const auto& gres : request.gres) {
    if (!contains(known, gres.name))
      return unknown(gres.option, "generic resource", gres.name, known,
                     "Invalid generic resource (gres) specification");
    if (!cons_tres &&
        (gres.per_job + gres.per_socket + request.cpus_per_gpu + request.memory_per_gpu > 0))
      return Objection{
          gres.option,
          "without select/cons_tres, GPUs can be asked for only by the node, with --gres",
          "Requested GRES option unsupported by configured SelectType plugin"};
  }
  if (request.gres.empty() && request.cpus_per_gpu > 0 && !contains(known, "gpu"))
    return unknown("cpus-per-gpu", "generic resource", "gpu", known,
                   "Invalid generic resource (gres) specification");
  return std::nullopt;
}

/// "matlab:2,ansys". One with '@' is kept in the database, which the cluster file does not
/// describe.
std::optional<Objection> unknown_licenses(const Controller& controller, const Request& request) {
  const auto counts = [](const std::string& list) {
    std::map<std::string, Count> by_name;
    for (const auto& item : text::words(list, ",;|")) {
      const auto fields = text::words(item, ":*");
      if (!fields.empty())
        by_name[fields.front()] +=
            fields.size() > 1 ? text::whole_number(fields[1]).value_or(0) : 1;
    }
    return by_name;
  };
  auto owned = counts(value_of(controller.settings, "Licenses").value_or(""));
  for (const auto& [name, count] : counts(request.licenses)) {
    if (name.find('@') == std::string::npos && owned[name] < count)
      return Objection{"licenses",
                       fmt::format("the cluster has {} of {}", text::count(owned[name], "licence"),
                                   text::quote(name)),
                       "Invalid license specification"};
  }
  return std::nullopt;
}

Count max_array_size(const Controller& controller) {
  return read_scaled(value_of(controller.settings, "MaxArraySize").value_or("")).value_or(1001);
}

Count most_array_tasks(const Controller& controller) {
  return read_scaled(argument_of(controller.settings, "SchedulerParameters", "max_array_tasks")
                         .value_or(""))
      .value_or(max_array_size(controller));
}

/// A partition that takes no jobs may pass them on to another.
const Queue* open_queue(const Controller& controller, const Queue* queue) {
  for (std::size_t hops = 0; queue != nullptr && !queue->accepts; ++hops)
    queue = hops < controller.queues.size() ? controller.queue(queue->alternate) : nullptr;
  return queue;
}

Allowed<std::string> account_for(const Controller& controller, const Request& request,
                                 const Submitter& submitter) {
  const auto& directory = controller.directory;
  const auto* user = directory.user(submitter.ticket.user);
  auto account = request.account.empty() ? submitter.ticket.account : request.account;
  if (account.empty() && user != nullptr && !user->accounts.empty())
    account = user->accounts.front();
  if (!controller.enforces("associations")) return account;

  const auto& accounts = controller.cluster().accounts;
  if (!accounts.empty() && !account.empty() && account != "root" &&
      directory.account(account) == nullptr)
    return tl::unexpected(Objection{
        "account", fmt::format("there is no account {}", text::quote(account)), bad_account});
  if (submitter.vouched || (user != nullptr && contains(user->accounts, account))) return account;
  if (user == nullptr)
    return tl::unexpected(Objection{
        "", fmt::format("user {} has no account in Slurm", text::quote(submitter.ticket.user)),
        bad_account});
  return tl::unexpected(Objection{"account",
                                  fmt::format("{} may charge {}, and not {}", user->name,
                                              text::series(user->accounts), text::quote(account)),
                                  bad_account});
}

/// An association can be for one partition, and then it serves no other and no list.
std::optional<Objection> wrong_partition(const User& user, const std::string& account,
                                         const std::vector<const Queue*>& queues) {
  for (const auto* queue : queues) {
    const auto* own = Directory::association(user, account, queue->name);
    const bool for_one = std::ranges::any_of(user.associations, [&](const Membership& each) {
      return &each == own && !each.partition.empty();
    });
    if (own == nullptr || (for_one && queues.size() > 1)) {
      return Objection{
          "partition",
          fmt::format("{} may use account '{}' only in certain partitions, one at a time",
                      user.name, account),
          bad_account};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Count> array_size(const Controller& controller, const Request& request) {
  if (request.array.empty()) return 1;
  const auto limit = std::min<Count>(max_array_size(controller), 4'000'001);
  std::vector<bool> used;
  for (auto item : text::words(request.array, ",")) {
    std::erase_if(item, [](char c) { return c == '[' || c == ']'; });
    const auto stepped = text::split(item.substr(0, item.find('%')), ':');
    const auto ends = text::split(stepped.front(), '-');
    const auto first = text::whole_number(ends.front()).value_or(-1);
    const auto last = text::whole_number(ends.back()).value_or(-1);
    const auto step = stepped.size() > 1 ? text::whole_number(stepped.back()).value_or(0) : 1;
    if (ends.size() > 2 || stepped.size() > ends.size() || first < 0 || last < first ||
        last >= limit || step < 1 || (step > 1 && step >= limit))
      return std::nullopt;
    used.resize(std::max<std::size_t>(used.size(), last + 1));
    for (auto index = first; index <= last; index += step) used[index] = true;
  }
  const auto tasks = std::ranges::count(used, true);
  return tasks > most_array_tasks(controller) ? std::nullopt : std::optional(tasks);
}

std::optional<Objection> unknown_names(const Controller& controller, const Request& request) {
  if (!array_size(controller, request)) {
    return Objection{
        "array",
        fmt::format("an array is at most {} with rising indexes from 0 to {}, such as 1-10:2%4, "
                    "and {} is not",
                    text::count(most_array_tasks(controller), "task"),
                    text::grouped(max_array_size(controller) - 1), text::quote(request.array)),
        "Invalid job array specification"};
  }
  for (const auto check : {unknown_hosts, unknown_gres, unknown_features, unknown_licenses}) {
    if (auto objection = check(controller, request)) return objection;
  }
  return std::nullopt;
}

Allowed<std::vector<const Queue*>> queues_for(const Controller& controller,
                                              const Request& request) {
  auto names = request.partitions;
  if (names.empty() && controller.default_queue() == nullptr)
    return tl::unexpected(Objection{"partition",
                                    "the job names no partition, and none is the default",
                                    "No partition specified or system default partition"});
  if (names.empty()) names.push_back(controller.default_queue()->name);

  std::vector<const Queue*> queues;
  for (const auto& name : names) {
    const auto* named = controller.queue(name);
    if (named == nullptr)
      return tl::unexpected(unknown("partition", "partition", name, names_of(controller.queues),
                                    "Invalid partition name specified"));
    const auto* queue = open_queue(controller, named);
    if (queue != nullptr && std::ranges::count(queues, queue) == 0) queues.push_back(queue);
  }
  if (!queues.empty()) return queues;
  return tl::unexpected(
      Objection{"partition", fmt::format("partition '{}' is closed to new jobs", names.front()),
                "Required partition not available (inactive or drain)"});
}

Allowed<Ticket> ticket_for(const Controller& controller, const Request& request,
                           const std::vector<const Queue*>& queues, const Submitter& submitter) {
  const auto account = account_for(controller, request, submitter);
  if (!account) return tl::unexpected(account.error());
  const auto& directory = controller.directory;
  const auto* user = directory.user(submitter.ticket.user);
  const auto& partition = queues.front()->name;
  if (user != nullptr && controller.enforces("associations")) {
    if (auto objection = wrong_partition(*user, *account, queues))
      return tl::unexpected(*objection);
  }
  const auto usable = directory.usable_qos(user, *account, partition);
  Ticket ticket{submitter.ticket.user, *account,
                request.qos.empty() ? submitter.ticket.qos : request.qos};
  if (ticket.qos.empty()) {
    // With several QOS and no default among them, Slurm tries `normal`.
    const bool has_default =
        std::ranges::any_of(directory.chain(user, *account, partition),
                            [](const Association* each) { return !each->default_qos.empty(); });
    ticket.qos = has_default || usable.size() == 1 ? usable.front() : normal_qos;
  }
  if (!controller.enforces("qos")) return ticket;

  // A file with no accounts leaves the database to the site, so any QOS may be there.
  const bool described =
      !controller.cluster().accounts.empty() || !controller.cluster().qos.empty();
  if (described && ticket.qos != normal_qos && find_named(controller.qos, ticket.qos) == nullptr)
    return tl::unexpected(
        unknown("qos", "QOS", ticket.qos, names_of(controller.cluster().qos), bad_qos));
  if (!submitter.vouched && !contains(usable, ticket.qos)) {
    return tl::unexpected(
        Objection{"qos",
                  fmt::format("in account '{}', {} may use QOS {}, and not {}", ticket.account,
                              ticket.user, text::series(usable), text::quote(ticket.qos)),
                  bad_qos});
  }
  if (qos_has_flag(controller, ticket, "requiresreservation"))
    return tl::unexpected(
        Objection{"qos", fmt::format("QOS '{}' is only for reservations", ticket.qos), bad_qos});
  return ticket;
}

std::optional<Objection> barred(const Controller& controller, const Queue& queue,
                                const Submitter& submitter) {
  if (queue.restricted)
    return Objection{"partition",
                     fmt::format("partition '{}' is only for root or for reservations", queue.name),
                     "Access/permission denied"};
  if (submitter.vouched ||
      controller.directory.may_admit_user(*queue.source, submitter.ticket.user))
    return std::nullopt;
  return Objection{
      "partition",
      fmt::format("partition '{}' is for group {}, and {} is not a member", queue.name,
                  text::series(queue.source->access.groups, "or"), submitter.ticket.user),
      "User's group not permitted to use this partition"};
}

std::optional<Objection> over_limits(const Controller& controller, const Queue& queue,
                                     const Request& request, const Ticket& ticket) {
  const auto over = [&](const char* option, const char* verb, const std::string& limit,
                        const std::string& asked, const char* says) {
    return Objection{option,
                     fmt::format("partition '{}' {} {}, and the job asks for {}", queue.name, verb,
                                 limit, asked),
                     says};
  };
  const auto nodes = [](Count count) { return text::count(count, "node"); };
  const auto waived = [&](std::string_view flag) { return qos_has_flag(controller, ticket, flag); };
  if (!queue.schedules) return std::nullopt;

  if (const auto cpus =
          std::min(queue.cpus, times(queue.max_cpus_per_node, std::ssize(queue.hosts)));
      request.cpus > cpus)
    return over(request.tasks > 1 ? "ntasks" : "cpus-per-task", "has", text::count(cpus, "CPU"),
                text::grouped(request.cpus), "More processors requested than permitted");
  if (request.min_nodes > std::ssize(queue.hosts))
    return over("nodes", "has", nodes(std::ssize(queue.hosts)), text::grouped(request.min_nodes),
                bad_node_count);
  if (request.min_nodes > 0 && request.min_nodes < queue.min_nodes && !waived("partitionminnodes"))
    return over("nodes", "demands", nodes(queue.min_nodes), text::grouped(request.min_nodes),
                bad_node_count);
  if (const auto most = std::max(request.min_nodes, request.max_nodes);
      most > queue.max_nodes && !waived("partitionmaxnodes"))
    return over(
        "nodes", "allows", nodes(queue.max_nodes),
        text::grouped(most) +
            (request.implied_max_nodes ? ", as Slurm 26.05 reads tasks without --nodes" : ""),
        bad_node_count);
  if (request.time > queue.max_time && !waived("partitiontimelimit"))
    return over("time", "allows", say_minutes(queue.max_time), say_minutes(request.time),
                "Requested time limit is invalid (missing or exceeds some limit)");
  return std::nullopt;
}

std::optional<Objection> outside(const Controller& controller, const Queue& queue,
                                 const Request& request) {
  for (const auto& host : request.hosts) {
    const auto index = static_cast<std::size_t>(controller.host(host) - controller.hosts.data());
    if (!std::ranges::binary_search(queue.hosts, index))
      return Objection{"nodelist", fmt::format("{} is not in partition '{}'", host, queue.name),
                       "Requested nodes not in this partition"};
  }
  return std::nullopt;
}

std::optional<Objection> not_listed(const Controller& controller, const Queue& queue,
                                    const Ticket& ticket) {
  const auto refusal = [&](const char* option, const char* kind, const std::string& name,
                           const std::vector<std::string>& allowed, const char* says) {
    return Objection{
        option,
        allowed.empty() ? fmt::format("partition '{}' is closed to {} '{}'", queue.name, kind, name)
                        : fmt::format("partition '{}' is for {} {}, and the job's is '{}'",
                                      queue.name, kind, text::series(allowed, "or"), name),
        says};
  };
  if (!controller.admits_account(queue, ticket.account))
    return refusal("account", "account", ticket.account, queue.access.accounts, bad_account);
  if (!Controller::admits_qos(queue, ticket.qos))
    return refusal("qos", "QOS", ticket.qos, queue.access.qos, bad_qos);
  return std::nullopt;
}

bool qos_has_flag(const Controller& controller, const Ticket& ticket, std::string_view flag) {
  const auto* qos = find_named(controller.qos, ticket.qos);
  return qos != nullptr && qos->has_flag(flag);
}

Allowance allowance_for(const Controller& controller, const Queue& queue, const Ticket& ticket) {
  Allowance allowance;
  if (!controller.enforces("limits")) return allowance;
  std::array owners{std::pair{queue.qos, fmt::format("partition '{}'", queue.name)},
                    std::pair{ticket.qos, fmt::format("QOS '{}'", ticket.qos)}};
  if (qos_has_flag(controller, ticket, "overpartqos")) std::ranges::reverse(owners);
  for (const auto& [name, owner] : owners) {
    if (const auto* qos = find_named(controller.qos, name)) allowance.add_qos(*qos, owner);
  }
  const auto& directory = controller.directory;
  for (const auto* association :
       directory.chain(directory.user(ticket.user), ticket.account, queue.name)) {
    const bool is_account = association == directory.account(association->name);
    allowance.add_association(
        read_quotas(association->name, association_settings(controller.cluster(), *association)),
        is_account ? fmt::format("account '{}'", association->name)
                   : fmt::format("the limit of user '{}'", ticket.user));
  }
  return allowance;
}

}  // namespace cw::slurm
