// Spack's environments. Each build has a view at the prefix that its module names, so the module
// files need not know Spack's hashes. No word here holds a quote or a backslash.
#include <map>

#include "generate/banner.h"
#include "generate/software/files.h"
#include "modules/recipes.h"
#include "text/text.h"

namespace cw::generate {
namespace {

using modules::Module;
using modules::spack_name;
using Words = std::vector<std::string>;

std::string exact(const Package& package) { return spack_name(package) + "@=" + package.version(); }

class Environment {
 public:
  Environment(const Cluster& cluster, const modules::Tree& tree)
      : cluster_(&cluster),
        tree_(&tree),
        has_rdma_(std::ranges::any_of(cluster.networks, &Network::has_rdma)) {}

  [[nodiscard]] std::string text(const std::vector<const Module*>& builds,
                                 const std::string& what) const {
    auto out = banner(*cluster_, what) + "\nspack:\n  specs:\n";
    for (const auto* module : builds) out += fmt::format("    - \"{}\"\n", spec(*module));
    out += "  view:\n";
    for (const auto* module : builds) {
      out += fmt::format(
          "    \"{}\":\n      root: \"{}\"\n      select: [\"{}\"]\n      link: roots\n",
          module->prefix.substr(cluster_->software->root.size() + 1), module->prefix,
          spec(*module));
    }
    // Solved apart, an application may get a second build of its module's MPI.
    return out + fmt::format(
                     "  concretizer:\n    unify: when_possible\n    targets:\n"
                     "      host_compatible: false\n"
                     "  config:\n    install_tree:\n      root: \"{}/spack\"\n  packages:\n{}",
                     cluster_->software->root, packages());
  }

 private:
  [[nodiscard]] Words gpu_variants() const {
    Words cuda;
    Words rocm;
    for (const auto& target : tree_->gpu_targets) {
      if (target.starts_with("sm_")) cuda.push_back(target.substr(3));
      if (target.starts_with("gfx")) rocm.push_back(target);
    }
    if (!cuda.empty()) return {"+cuda", "cuda_arch=" + text::join(cuda, ",")};
    return rocm.empty() ? Words{} : Words{"+rocm", "amdgpu_target=" + text::join(rocm, ",")};
  }

  /// What makes an MPI library start under Slurm, and use the network.
  [[nodiscard]] Words mpi_variants(const std::string& name) const {
    if (name == "openmpi") return {"schedulers=slurm", has_rdma_ ? "fabrics=ucx" : "fabrics=none"};
    if (name == "mpich") return {"+slurm", "pmi=pmi2", has_rdma_ ? "netmod=ucx" : "netmod=ofi"};
    return {};
  }

  [[nodiscard]] std::string node(const Package& package, const Package* compiler) const {
    Words words{exact(package)};
    if (!package.is_built()) return words.front();
    const auto add = [&](const Words& more) {
      words.insert(words.end(), more.begin(), more.end());
    };
    const auto name = spack_name(package);
    const bool is_binary = name.starts_with("intel-oneapi");
    if (package.kind == PackageKind::mpi) add(mpi_variants(name));
    // GROMACS has no variant for ROCm. It reaches AMD's GPUs through a SYCL of the site's choice.
    const auto gpus = gpu_variants();
    if (package.gpus && !is_binary && (name != "gromacs" || !contains(gpus, "+rocm"))) add(gpus);
    // The site's variants replace ours of the same name.
    const auto stated = text::words(package.variants);
    const auto key = [](const std::string& variant) {
      return text::words(variant + " ?", "+~= ").front();
    };
    std::erase_if(words,
                  [&](const auto& ours) { return std::ranges::count(stated, key(ours), key) > 0; });
    add(stated);
    words.push_back("target=" + tree_->target);
    if (compiler != nullptr && !is_binary) words.push_back("%" + exact(*compiler));
    return text::join(words, " ");
  }

  [[nodiscard]] std::string spec(const Module& module) const {
    const auto& [compiler, mpi] = module.under;
    return node(*module.package, compiler) + (mpi == nullptr ? "" : " ^" + node(*mpi, compiler));
  }

  static std::string external(const Module& module) {
    const auto& package = *module.package;
    const bool is_gcc = spack_name(package) == "gcc";
    auto out = fmt::format("        - spec: \"{}{}\"\n          prefix: \"{}\"\n", exact(package),
                           is_gcc ? " languages=c,c++,fortran" : "", module.prefix);
    const auto programs = modules::programs_of(package);
    if (package.kind != PackageKind::compiler || programs.size() != 3) return out;
    out += "          extra_attributes:\n            compilers:\n";
    for (std::size_t i = 0; const auto* language : {"c", "cxx", "fortran"})
      out += fmt::format("              {}: \"{}/bin/{}{}\"\n", language, module.prefix,
                         programs[i++], package.suffix);
    return out;
  }

  [[nodiscard]] std::string packages() const {
    std::map<std::string, std::string> entries{
        {"all", fmt::format("      target: [{}]\n", tree_->target)},
        {"slurm",
         fmt::format("      buildable: false\n      externals:\n        - spec: \"slurm@={}\"\n"
                     "          prefix: /usr\n",
                     text::replace_all(to_string(cluster_->slurm.version), ".", "-"))}};
    if (has_rdma_) {
      entries["ucx"] =
          fmt::format("      require: \"+verbs +rdmacm +rc +ud +dc +mlx5_dv +cma {}\"\n",
                      text::join(gpu_variants(), " "));
    }
    for (const auto& module : tree_->modules) {
      if (module.package->is_built() || module.package->kind == PackageKind::application) continue;
      auto& entry =
          entries.try_emplace(spack_name(*module.package), "      externals:\n").first->second;
      if (const auto text = external(module); entry.find(text) == std::string::npos) entry += text;
    }
    for (const auto* package : cluster_->software->packages()) {
      if (!package->is_built() || package->group.empty()) continue;
      auto& entry = entries[spack_name(*package)];
      if (entry.find("permissions:") == std::string::npos)
        entry.insert(
            0, fmt::format("      permissions: {{read: group, group: \"{}\"}}\n", package->group));
    }
    std::string out;
    for (const auto& [name, entry] : entries) out += fmt::format("    \"{}\":\n{}", name, entry);
    return out;
  }

  const Cluster* cluster_;
  const modules::Tree* tree_;
  bool has_rdma_;
};

}  // namespace

os::FileTree spack_environments(const Cluster& cluster, const modules::Tree& tree,
                                const NodeClass* nodes) {
  std::map<std::string, std::vector<const Module*>> stages;
  for (const auto& module : tree.modules) {
    // Spack builds with a compiler only once that is installed.
    if (module.package->is_built())
      stages[module.package->kind == PackageKind::compiler ? "compilers" : "software"].push_back(
          &module);
  }
  const Environment environment(cluster, tree);
  const auto whose =
      nodes != nullptr ? fmt::format("the {} nodes", nodes->name) : "the login hosts";
  os::FileTree files;
  for (const auto& [stage, builds] : stages) {
    files[fmt::format("{}/{}/spack.yaml", spack_directory, stage)] = {environment.text(
        builds, fmt::format("the {} of {}, for Spack 1.0 or later.", stage, whose))};
  }
  return files;
}

}  // namespace cw::generate
