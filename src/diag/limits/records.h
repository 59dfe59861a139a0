#pragma once

#include <array>

#include "diag/limits/limit.h"

/// The limits on what programs write: traces, fabric captures and benchmarks' output.
namespace cw::limits {

/// Slurm keeps at most 2 MiB of a job's command line.
inline constexpr std::int64_t record_line_bytes = 16 << 20;

inline constexpr std::int64_t trace_bytes = std::int64_t{2} << 30;
/// What is packed or piped shows its size only by being held, which must fit in a gigabyte.
inline constexpr std::int64_t stream_bytes = 512 << 20;
/// It stops a gzip bomb early. What is small may be packed by any amount.
inline constexpr std::int64_t packing_ratio = 500;
inline constexpr std::int64_t trace_lines = 10'000'000;
inline constexpr int trace_title_lines = 100;
inline constexpr int trace_broken_rows = 1000;
inline constexpr std::int64_t mix_jobs = 5'000'000;

inline constexpr std::int64_t capture_bytes = 256 << 20;
inline constexpr std::int64_t capture_lines = 4'000'000;
/// These two are InfiniBand's own.
inline constexpr int fabric_nodes = 0xBFFF;
inline constexpr int fabric_node_ports = 254;
inline constexpr int fabric_ports = 2'000'000;

inline constexpr std::int64_t output_bytes = 256 << 20;
inline constexpr std::int64_t output_lines = 4'000'000;
inline constexpr int json_depth = 64;
inline constexpr std::int64_t json_values = 4'000'000;

inline constexpr std::int64_t result_bytes = 64 << 20;
inline constexpr std::int64_t added_results_bytes = 1 << 30;

/// Each level holds a descriptor, and a process usually may have 1,024.
inline constexpr int purge_depth = 512;

inline constexpr auto of_records = std::to_array<Limit>({
    {"A trace", "Size of a plain file", trace_bytes, Limit::Unit::bytes},
    {"A trace", "Size, if it is packed or piped", stream_bytes, Limit::Unit::bytes},
    {"A packed file", "Times its size that it unpacks to, past 32 MiB", packing_ratio},
    {"A trace", "Lines", trace_lines},
    {"A trace", "Length of a line", record_line_bytes, Limit::Unit::bytes},
    {"A trace", "Lines of titles above its header", trace_title_lines},
    {"A trace", "Damaged rows, one after another", trace_broken_rows},
    {"A workload drawn from the job mix", "Jobs", mix_jobs},
    {"A fabric's capture", "Size", capture_bytes, Limit::Unit::bytes},
    {"A fabric's capture", "Lines", capture_lines},
    {"A fabric's capture, tables or path SLs", "Length of a line", record_line_bytes,
     Limit::Unit::bytes},
    {"A fabric", "Nodes, and LIDs", fabric_nodes},
    {"A fabric", "Ports of a node", fabric_node_ports},
    {"A fabric", "Ports in all", fabric_ports},
    {"A file of results", "Size, unpacked", output_bytes, Limit::Unit::bytes},
    {"A file of results", "Lines", output_lines},
    {"A file of results", "Length of a line", record_line_bytes, Limit::Unit::bytes},
    {"A file of results", "Levels of nesting in JSON", json_depth},
    {"A file of results", "Values in JSON", json_values},
    {"A delivery's result.json", "Size", result_bytes, Limit::Unit::bytes},
    {"A folder given to `report --add`", "Size", added_results_bytes, Limit::Unit::bytes},
    {"A tree that is purged", "Levels of directories", purge_depth},
});

}  // namespace cw::limits
