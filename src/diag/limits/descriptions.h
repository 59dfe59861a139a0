#pragma once

#include <array>
#include <cstddef>

#include "diag/limits/limit.h"

/// The limits on what people write: cluster files, Slurm's configuration and job scripts. A limit
/// on cluster files may rise but never fall, since a file that once opened must go on opening.
namespace cw::limits {

namespace cluster_file {

inline constexpr std::size_t file_bytes = 8 << 20;
inline constexpr std::size_t depth = 32;
/// These two count an alias as a copy of what it names.
inline constexpr std::size_t values = 1'000'000;
inline constexpr std::size_t text_bytes = 16 << 20;

inline constexpr std::size_t hosts = 100'000;
inline constexpr std::size_t listed_hosts = 1'000'000;
inline constexpr std::size_t host_name_length = 63;
inline constexpr std::size_t name_length = 64;

/// For a mapping of things that a site has by the thousand.
inline constexpr std::size_t entries = 100'000;
/// For any mapping that has no limit of its own.
inline constexpr std::size_t settings = 500;

inline constexpr std::size_t account_depth = 32;
inline constexpr std::size_t qos = 10'000;
inline constexpr std::size_t partitions = 500;
inline constexpr std::size_t networks = 16;
inline constexpr std::size_t devices = 32;  ///< NCCL looks at no more.
inline constexpr std::size_t outside_networks = 1'000;
inline constexpr std::size_t file_systems = 1'000;
inline constexpr std::size_t catalogue_parts = 500;
inline constexpr std::size_t toolchain_parts = 64;
inline constexpr std::size_t applications = 5'000;
inline constexpr std::size_t job_classes = 200;
inline constexpr std::size_t criteria = 1'000;

}  // namespace cluster_file

/// What `import` reads. The site must also fit in a cluster file.
namespace site {

inline constexpr std::size_t bytes = 64 << 20;
inline constexpr std::size_t lines = 2'000'000;
inline constexpr std::size_t line_bytes = 4 << 20;
inline constexpr std::size_t keys_on_a_line = 200;
inline constexpr std::size_t include_depth = 16;
inline constexpr std::size_t included_files = 10'000;
inline constexpr std::size_t named_hosts = 10'000'000;
inline constexpr std::size_t associations = 500'000;

}  // namespace site

namespace job_script {

inline constexpr std::size_t bytes = 4 << 20;  ///< Slurm's own default for max_script_size.

}  // namespace job_script

inline constexpr auto of_descriptions = [] {
  namespace file = cluster_file;
  constexpr auto bytes = Limit::Unit::bytes;
  constexpr std::string_view cluster = "A cluster file";
  constexpr std::string_view imported = "A site to import";
  return std::to_array<Limit>({
      {cluster, "Size", file::file_bytes, bytes},
      {cluster, "Levels of nesting", file::depth},
      {cluster, "Values, with aliases expanded", file::values},
      {cluster, "Text, with aliases expanded", file::text_bytes, bytes},
      {cluster, "Hosts", file::hosts},
      {cluster, "Hosts that all partitions together name by range", file::listed_hosts},
      {cluster, "Characters in a host's name", file::host_name_length},
      {cluster, "Characters in any other name", file::name_length},
      {cluster, "Node classes, accounts, users, groups or projects", file::entries},
      {cluster, "Levels of accounts", file::account_depth},
      {cluster, "QOS", file::qos},
      {cluster, "Partitions, or node sets", file::partitions},
      {cluster, "Networks", file::networks},
      {cluster, "A host's interfaces or adapters on one network", file::devices},
      {cluster, "Networks outside the cluster", file::outside_networks},
      {cluster, "File systems", file::file_systems},
      {cluster, "Parts of one kind in the catalogue", file::catalogue_parts},
      {cluster, "Compilers, or MPI libraries", file::toolchain_parts},
      {cluster, "Applications", file::applications},
      {cluster, "Classes of job", file::job_classes},
      {cluster, "Classes or file systems in one criterion", file::criteria},
      {cluster, "Keys in any other mapping", file::settings},
      {imported, "Size of a file, with its includes", site::bytes, bytes},
      {imported, "Lines in a file", site::lines},
      {imported, "Size of a line", site::line_bytes, bytes},
      {imported, "Keys on a line", site::keys_on_a_line},
      {imported, "Levels of includes", site::include_depth},
      {imported, "Included files", site::included_files},
      {imported, "Hosts named by all partitions, or by gres.conf", site::named_hosts},
      {imported, "Associations, or lines in a file of sacctmgr's", site::associations},
      {"A job script", "Size", job_script::bytes, bytes},
  });
}();

}  // namespace cw::limits
