#include "deploy/builds.h"

#include <cstring>

#include <elf.h>

#include "hostlist/hostlist.h"
#include "model/installed.h"
#include "os/prefix.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

/// The newest of the releases that follow `mark` anywhere in `content`.
std::string newest_after(std::string_view content, std::string_view mark) {
  std::string newest;
  for (auto at = content.find(mark); at != std::string_view::npos;
       at = content.find(mark, at + 1)) {
    const auto rest = content.substr(at + mark.size());
    const auto release = rest.substr(0, rest.find_first_not_of("0123456789."));
    if (release.find('.') != std::string_view::npos && is_older(newest, release)) newest = release;
  }
  return newest;
}

std::string architecture_of(const Elf64_Ehdr& header) {
  switch (header.e_machine) {
    case EM_X86_64:
      return "x86_64";
    case EM_AARCH64:
      return "aarch64";
    case EM_PPC64:
      return "ppc64le";
    default:
      return "another CPU";
  }
}

Binary read_binary(const os::Path& path) { return describe_binary(path, os::read_file(path)); }

Binary read_own_plugin(const os::Path& own_program) {
  const auto path = os::companion_of(own_program, "libclusterwright.so");
  if (os::exists(path)) return read_binary(path);
  return {path, fmt::format("there is no {}, which is built only where the packages libopensm-dev "
                            "and libibumad-dev are installed",
                            path.string())};
}

}  // namespace

bool is_older(std::string_view a, std::string_view b) { return hostlist::precedes(a, b); }

Binary describe_binary(const os::Path& path, const Result<std::string>& content) {
  if (!content) return {path, content.error().message};
  Elf64_Ehdr header{};
  if (content->size() < sizeof header || !content->starts_with(ELFMAG))
    return {path, path.string() + " is not a program for Linux"};
  std::memcpy(&header, content->data(), sizeof header);
  return {path,
          "",
          signature_of({*content, 0755}),
          architecture_of(header),
          newest_after(*content, "GLIBC_"),
          newest_after(*content, "OpenSM ")};
}

Builds Builds::read(const Cluster& cluster, const os::Path& own_program) {
  Builds builds{cluster.os.family, {read_binary(own_program), read_own_plugin(own_program)}};
  for (const auto& [architecture, program, plugin] : deployment_of(cluster).builds) {
    builds.named[architecture] = {program.empty() ? builds.own.program : read_binary(program),
                                  plugin.empty() ? builds.own.plugin : read_binary(plugin)};
  }
  return builds;
}

Names Builds::paths_on(const Machine& machine) const {
  Names paths;
  if (machine.has(Subsystem::helpers) && machine.needs_a("program"))
    paths.emplace_back(installed_program);
  if (machine.has(Subsystem::fabric) && machine.needs_a("opensm"))
    paths.push_back(plugin_path(family));
  return paths;
}

const Binary& Builds::at(const std::string& path, const std::string& architecture) const {
  const auto& pair = named.contains(architecture) ? named.at(architecture) : own;
  return path == installed_program ? pair.program : pair.plugin;
}

}  // namespace cw::deploy
