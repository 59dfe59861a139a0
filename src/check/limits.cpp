// Limits that no job can meet, or that no job can reach.
#include <limits>

#include <fmt/core.h>

#include "check/rules.h"
#include "slurm/bounds.h"
#include "slurm/keys.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

using slurm::Resource;

/// The least that a job takes, and the most that there is, where some limits apply.
struct Room {
  std::string place;
  std::int64_t nodes = 1;
  std::int64_t cpus = 1;
  std::int64_t gpus = 0;
  std::int64_t threads = 1;
  std::int64_t default_memory_mib = 0;
  std::optional<Totals> totals;

  [[nodiscard]] std::int64_t least(Resource resource) const {
    if (resource == Resource::nodes) return nodes;
    if (resource == Resource::cpus) return cpus;
    return resource == Resource::gpus ? gpus : 1;
  }

  [[nodiscard]] std::int64_t most(Resource resource) const {
    if (totals && resource == Resource::nodes) return totals->nodes;
    if (totals && resource == Resource::cpus) return totals->cpus;
    if (totals && resource == Resource::gpus) return totals->gpus;
    if (totals && resource == Resource::memory) return totals->memory_mib;
    return std::numeric_limits<std::int64_t>::max();
  }
};

Room room_in(const Review& review, const Partition& partition) {
  Room room{.place = text::quote(partition.name), .nodes = partition.min_nodes.value_or(1)};
  if (!review.inventory.is_sound(partition)) return room;
  const auto& shares = review.inventory.shares(partition);
  const auto policy = slurm::memory_policy(review.inventory, partition);
  room.totals = totals_of(shares);
  room.cpus = room.gpus = room.threads = room.default_memory_mib = std::numeric_limits<int>::max();
  for (const auto& [nodes, count] : shares) {
    const int per_node = partition.exclusive ? nodes->job_cpus() : nodes->cpus_per_core();
    room.cpus = std::min(room.cpus, per_node * room.nodes);
    room.gpus = std::min(room.gpus, partition.exclusive ? nodes->gpu_devices() * room.nodes : 0);
    room.threads = std::min<std::int64_t>(room.threads, nodes->cpus_per_core());
    const auto by_default = slurm::default_memory_of_one_core(*nodes, policy).mib();
    room.default_memory_mib =
        std::min(room.default_memory_mib,
                 slurm::books_memory(review.cluster.slurm, partition.settings) ? by_default : 0);
  }
  return room;
}

/// For a QOS or an association, which a job may take to any partition.
Room room_anywhere(const Review& review, const std::vector<Room>& rooms) {
  Room room{.place = "the cluster"};
  if (rooms.empty()) return room;
  room.nodes = std::ranges::min(rooms, {}, &Room::nodes).nodes;
  room.cpus = std::ranges::min(rooms, {}, &Room::cpus).cpus;
  room.gpus = std::ranges::min(rooms, {}, &Room::gpus).gpus;
  room.threads = std::ranges::min(rooms, {}, &Room::threads).threads;
  room.default_memory_mib =
      std::ranges::min(rooms, {}, &Room::default_memory_mib).default_memory_mib;
  if (std::ranges::all_of(review.cluster.nodes, &NodeClass::is_sound))
    room.totals = totals_of(review.inventory.shares());
  return room;
}

void check_amount(Review& review, const KeyPath& where, Resource resource, std::int64_t amount,
                  const Room& room) {
  const auto limit = slurm::describe(amount, resource);
  if (amount < room.least(resource)) {
    const auto least = slurm::describe(room.least(resource), resource);
    review.tolerate("unmeetable-limit", where,
                    fmt::format("the limit is {}, and the smallest job in {} takes {}", limit,
                                room.place, least),
                    fmt::format("allow at least {}, or remove the key to have no limit", least));
  } else if (resource == Resource::memory && amount < room.default_memory_mib) {
    review.report("tight-limit", where,
                  fmt::format("the limit is {}, and a one-core job in {} gets {} by default", limit,
                              room.place, slurm::describe(room.default_memory_mib, resource)),
                  "check the unit: MiB, GiB or TiB");
  } else if (amount > room.most(resource)) {
    review.report("no-effect", where,
                  fmt::format("the limit is {}, and {} has only {}", limit, room.place,
                              slurm::describe(room.most(resource), resource)),
                  "lower the limit, or remove it");
  } else if (resource == Resource::cpus && amount % room.threads != 0) {
    review.report("no-effect", where,
                  fmt::format("jobs get whole cores of {} threads, so one that asks for {} is "
                              "taken and waits for ever",
                              room.threads, limit),
                  fmt::format("use a multiple of {}", room.threads));
  }
}

void check_quotas(Review& review, const Limits& limits, const KeyPath& owner, const Room& room) {
  if (!limits.any()) return;
  for (const auto resource : slurm::quota_resources) {
    const auto path_of = [&](std::string_view quota) {
      return owner / "limits" / std::string(quota) / std::string(key_of(resource));
    };
    const auto per_job = amount_in(limits.per_job, resource).value_or(0);
    for (const auto& [key, member] : slurm::quota_fields) {
      const auto amount = amount_in(limits.*member, resource);
      if (!amount) continue;
      check_amount(review, path_of(key), resource, *amount, room);
      if (*amount < per_job) {
        review.report("no-effect", path_of("per_job"),
                      fmt::format("no job can reach {}, since '{}' allows {}",
                                  slurm::describe(per_job, resource), key,
                                  slurm::describe(*amount, resource)),
                      "lower the one, or raise the other");
      }
    }
  }
}

/// Slurm takes a partition's limit in place of the same limit elsewhere, even where that is
/// tighter.
template <class Admits>
void check_overridden(Review& review, const Limits& limits, const KeyPath& owner, Admits admits) {
  if (!limits.any()) return;
  for (const auto& [key, member] : slurm::quota_fields) {
    for (const auto resource : slurm::quota_resources) {
      const auto amount = amount_in(limits.*member, resource);
      const auto loosens = [&, quota = member](const Partition& partition) {
        return amount_in(partition.limits.*quota, resource) > amount && admits(partition);
      };
      const auto& partitions = review.cluster.partitions;
      const auto looser = amount ? std::ranges::find_if(partitions, loosens) : partitions.end();
      if (looser == partitions.end()) continue;
      review.report("no-effect",
                    owner / "limits" / std::string(key) / std::string(key_of(resource)),
                    fmt::format("this limit does not hold in {}: Slurm takes that partition's "
                                "looser one in its place",
                                text::quote(looser->name)),
                    "move the partition's limit to the QOS or accounts that use it");
    }
  }
}

void check_time(Review& review, Duration limit, KeyPath where) {
  if (limit.seconds > 0) return;
  review.tolerate("unmeetable-limit", std::move(where), "no job can run in no time",
                  "write a length, or 'unlimited'");
}

/// A default that the limits of some user do not allow.
void check_default(Review& review, const Partition& partition, const char* key, Resource resource,
                   std::int64_t amount) {
  const auto bound = slurm::tightest_by_default(resource, review.directory, partition);
  if (!bound || bound->most >= amount || bound->source == at(partition) / "max_time") return;
  review.report(
      "default-refused", at(partition) / key,
      fmt::format("the default is {}, and {} allows {}", slurm::describe(amount, resource),
                  text::quote(text::join(bound->source, ".")),
                  slurm::describe(bound->most, resource)),
      "lower the default, or tell those users to ask for less");
}

/// A QOS cannot lengthen a partition's limit unless it has the flag for that.
void check_long_qos(Review& review, const Qos& qos) {
  Duration longest{};
  for (const auto& partition : review.cluster.partitions) {
    if (slurm::Directory::admits_qos(partition, qos.name))
      longest = std::max(longest, partition.max_time);
  }
  if (longest.seconds == 0 || qos.max_time.is_unlimited() || qos.max_time <= longest ||
      slurm::has_option(qos.settings, "Flags", "PartitionTimeLimit"))
    return;
  review.report(
      "no-effect", at(qos) / "max_time",
      fmt::format("no job can run for {}: no partition that takes this QOS allows more than {}",
                  to_string(qos.max_time), to_string(longest)),
      "raise a partition's 'max_time', or pass through 'Flags: PartitionTimeLimit' here");
}

void check_partition_limits(Review& review, const Partition& partition, const Room& room) {
  check_quotas(review, partition.limits, at(partition), room);
  check_time(review, partition.max_time, at(partition) / "max_time");
  const auto default_time = partition.default_time.value_or(partition.max_time);
  if (partition.default_time) check_time(review, default_time, at(partition) / "default_time");
  if (default_time > partition.max_time && partition.max_time.seconds > 0) {
    review.tolerate("default-does-not-fit", at(partition) / "default_time",
                    fmt::format("the default of {} is above the limit of {}",
                                to_string(default_time), to_string(partition.max_time)),
                    "lower 'default_time', or raise 'max_time'");
  }
  if (partition.default_time)
    check_default(review, partition, "default_time", Resource::time, default_time.minutes());
  if (const auto cpus = partition.default_cpus_per_gpu)
    check_default(review, partition, "default_cpus_per_gpu", Resource::cpus, *cpus);
  if (const auto memory = partition.default_memory_per_gpu)
    check_default(review, partition, "default_memory_per_gpu", Resource::memory, memory->mib());
  if (partition.max_nodes)
    check_amount(review, at(partition) / "max_nodes", Resource::nodes, *partition.max_nodes, room);
  if (room.nodes > room.most(Resource::nodes)) {
    review.tolerate("unmeetable-limit", at(partition) / "min_nodes",
                    fmt::format("jobs must take {} nodes, and {} has {}", room.nodes, room.place,
                                room.most(Resource::nodes)),
                    "lower 'min_nodes'");
  }
}

}  // namespace

void check_limits(Review& review) {
  std::vector<Room> rooms;
  for (const auto& partition : review.cluster.partitions) {
    check_partition_limits(review, partition, rooms.emplace_back(room_in(review, partition)));
  }
  const auto anywhere = room_anywhere(review, rooms);
  const auto check_each = [&](const auto& items) {
    for (const auto& item : items) {
      check_quotas(review, item.limits, at(item), anywhere);
      check_time(review, item.max_time, at(item) / "max_time");
    }
  };
  check_each(review.cluster.qos);
  check_each(review.cluster.accounts);
  check_each(review.cluster.users);

  for (const auto& qos : review.cluster.qos) {
    check_long_qos(review, qos);
    check_overridden(review, qos.limits, at(qos), [&](const Partition& partition) {
      return slurm::Directory::admits_qos(partition, qos.name);
    });
  }
  for (const auto& account : review.cluster.accounts) {
    check_overridden(review, account.limits, at(account), [&](const Partition& partition) {
      return review.directory.admits_account(partition, account.name);
    });
  }
}

}  // namespace cw::check
