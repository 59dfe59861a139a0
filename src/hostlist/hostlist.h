#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diag/diagnostic.h"

/// Host ranges in Slurm's notation: "login,compute-[05-12,20],rack[1-2]n[1-4]".
namespace cw::hostlist {

inline constexpr std::size_t most_hosts = 100'000;
inline constexpr std::size_t longest_name = 63;

/// The items of a list: commas and white space separate them, except inside brackets.
std::vector<std::string> items(std::string_view list);

/// How many hosts one item names, without making them. A double, since it can pass any integer.
Parsed<double> size(std::string_view item);

/// The hosts in order, repeats included. A list of more than `most` is refused before any is made.
Parsed<std::vector<std::string>> expand(std::string_view list, std::size_t most = most_hosts);

/// The hosts in the same order, with neighbours folded on the number that ends their names. That
/// is the only folding that Slurm read before 23.11.
std::string fold(const std::vector<std::string>& hosts);

/// The same, folded on every number: "r[1-2]n[1-4]-ib". `expand` reads it, but Slurm may not.
std::string fold_fully(const std::vector<std::string>& hosts);

/// Orders names as Slurm orders its nodes, with numbers by value: "n2" precedes "n10".
bool precedes(std::string_view a, std::string_view b);

}  // namespace cw::hostlist
