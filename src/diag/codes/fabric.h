#pragma once

#include "diag/codes/info.h"

namespace cw {

/// What the `fabric` commands say of captures, forwarding tables and path SLs.
// clang-format off
inline constexpr auto fabric_codes = std::to_array<CodeInfo>({
    {"unknown-format", Severity::error, "A file is in none of the formats that are read in its place."},
    {"fabric-too-large", Severity::error, "A capture is past a stated limit."},
    {"unreadable-line", Severity::error, "A line starts as one of its format's, and then makes no sense."},
    {"truncated-capture", Severity::error, "A capture stops within a line, or names nodes and ports that it never gets to describe."},
    {"one-sided-link", Severity::error, "A cable is listed at only one of its ends."},
    {"ends-disagree", Severity::error, "The far end of a cable says that it leads elsewhere, or is no port of its node."},
    {"ambiguous-link", Severity::error, "iblinkinfo names the far end of a cable by a LID and a name that several nodes share."},
    {"duplicate-guid", Severity::error, "Two nodes or two ports have one GUID."},
    {"duplicate-lid", Severity::error, "Two ports have one LID."},
    {"duplicate-node", Severity::error, "Two nodes of an ibsim file have one name."},
    {"split-fabric", Severity::error, "No chain of switches joins one part of the fabric to the rest."},
    {"no-switch", Severity::error, "A capture has no cabled switch, so there is nothing to route."},
    {"uncabled-node", Severity::warning, "A node has no cable, and is left out."},
    {"several-captures", Severity::warning, "A file holds more than one capture or set of tables, and only one was read."},
    {"incomplete-discovery", Severity::warning, "A node did not answer while the fabric was captured, so part of the fabric may be missing."},
    {"truncated-tables", Severity::error, "A file of forwarding tables or path SLs stops within a line or a table."},
    {"foreign-tables", Severity::error, "Most of a file's switches or destinations are not in the fabric."},
    {"no-lids", Severity::error, "A file names destinations by LID alone, and the topology has no LIDs."},
    {"missing-table", Severity::error, "A switch has no table in the file."},
    {"stale-entries", Severity::warning, "Some of a file's switches or destinations are not in the fabric, and were passed over."},
    {"further-lids", Severity::warning, "A port has several LIDs with routes of their own (LMC), and only its first was followed."},
    {"missing-path-sl", Severity::warning, "A file of path SLs leaves out some pairs of hosts, which were taken to use SL 0."},
    {"needs-path-sl", Severity::warning, "Tables are free of credit loops only with their path SLs, which a table file cannot carry."},
    {"one-way-sl", Severity::warning, "The lanes were too few to give both directions of every pair of hosts the same SL."},

});
// clang-format on

}  // namespace cw
