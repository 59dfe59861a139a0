// The machine's own programs stand in for those that the site has installed, or Spack would build.
#include <set>

#include "generate/quoting.h"
#include "generate/software/files.h"
#include "lab/furnish.h"
#include "model/installed.h"
#include "modules/recipes.h"
#include "text/text.h"

namespace cw::lab {
namespace {

using modules::Module;

os::File wrapper(const std::string& command) {
  return {fmt::format("#!/bin/sh\nexec {} \"$@\"\n", command), 0755};
}

/// Debian's name for the program that does the job of the package's `index`th.
std::string counterpart(const Package& package, std::size_t index) {
  constexpr std::array compilers{"gcc", "g++", "gfortran"};
  if (package.kind == PackageKind::compiler) return compilers.at(index);
  auto program = modules::programs_of(package)[index];
  if (package.kind == PackageKind::application) return program;
  return program + (modules::spack_name(package) == "openmpi" ? ".openmpi" : ".mpich");
}

void stand_in(Plan& plan, const Module& module, std::set<std::string>& changes) {
  const auto& package = *module.package;
  const auto root = module.prefix.substr(1);
  plan.files[root + "/STAND-IN"] = {package.name + " is not on this machine.\n"};
  const auto programs = modules::programs_of(package);
  bool any = false;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    const auto path = os::find_program(counterpart(package, i));
    if (!path) continue;
    plan.files[fmt::format("{}/bin/{}{}", root, programs[i], package.suffix)] =
        wrapper(generate::shell_string(path->string()));
    if (!std::exchange(any, true))
      changes.insert(fmt::format("{} for {}", path->filename().string(), package.name));
  }
  if (!any) changes.insert("an empty directory for " + package.name);
}

/// Only stand-ins are closed: what this machine really has is not the lab's to change.
void close_to_others(Draft& draft, const Module& module) {
  const auto& group = module.package->group;
  const auto closes_it = [&](const auto& file) {
    return file.first.ends_with(generate::licence_modes_path) &&
           file.second.content.find(fmt::format(" 0750 - {}\n", group)) != std::string::npos;
  };
  if (group.empty() || draft.plan.installation.single_user ||
      std::ranges::none_of(draft.rendered, closes_it))
    return;
  draft.plan.services.push_back(
      {draft.plan.login,
       {"install", "--directory", "--mode=0750", "--group=" + group, module.prefix}});
}

void furnish_modules(Draft& draft) {
  if (!os::exists("/usr/share/lmod/lmod/init/bash"))
    draft.plan.left_out["modules"] = "this machine lacks Lmod (package lmod)";
  const modules::Stack stack(draft.cluster());
  std::set<std::string> changes;
  for (const auto& tree : stack.trees()) {
    for (const auto& module : tree.modules) {
      if (os::exists(module.prefix)) continue;
      stand_in(draft.plan, module, changes);
      close_to_others(draft, module);
    }
  }
  if (!changes.empty())
    draft.plan.differences.push_back(
        {"The site's software is not here", {changes.begin(), changes.end()}});
}

void furnish_containers(Draft& draft, const Containers& containers) {
  auto& plan = draft.plan;
  const auto own = os::Path(tools_directory) / "apptainer/bin/apptainer";
  const auto program = os::exists(own) ? own : os::find_program("apptainer");
  if (!program || plan.installation.single_user) {
    plan.left_out["containers"] =
        program ? needs_root : "this machine lacks apptainer (conda-forge's)";
    return;
  }
  const auto command =
      fmt::format("env PATH=\"$PATH\":{} APPTAINER_CONFIG_FILE={} {}",
                  generate::shell_string(program->parent_path().string()),
                  generate::apptainer_conf_path, generate::shell_string(program->string()));
  for (const auto* name : {"apptainer", "singularity"})
    plan.files[fmt::format("lab/bin/{}", name)] = wrapper(command);
  // Apptainer binds it. An empty one means UTC.
  if (!os::exists("/etc/localtime")) plan.files["etc/localtime"] = {};
  auto needed = containers.binds;
  needed.push_back(containers.images);
  for (const auto& bind : needed) {
    const auto path = bind.substr(0, bind.find(':'));
    if (!path.empty() && !os::exists(path)) plan.files[path.substr(1) + "/STAND-IN"] = {};
  }
  plan.services.push_back({plan.login, {"sh", "-c", "mknod -m 666 /dev/fuse c 10 229 || true"}});
}

}  // namespace

void furnish_software(Draft& draft) {
  if (modules::has_modules(draft.cluster())) furnish_modules(draft);
  if (const auto* containers = modules::containers_of(draft.cluster()))
    furnish_containers(draft, *containers);
}

}  // namespace cw::lab
