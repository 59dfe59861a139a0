#include <fmt/core.h>

#include "model/software.h"
#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

bool is_module_word(std::string_view word) {
  return !word.empty() && word.size() <= limits::name_length && text::made_of(word, "_-.+") &&
         text::is_alphanumeric(word.front());
}

/// Lmod gives its own meanings to a version called `default` and to a file that ends in `.lua`.
Parsed<std::string> parse_module(const std::string& text) {
  const auto parts = text::split(text, '/');
  if (parts.size() == 2 && std::ranges::all_of(parts, is_module_word) && parts[1] != "default" &&
      !text.ends_with(".lua"))
    return text;
  return mistake("bad-name", text::quote(text) + " is not a name with its version",
                 "write it as for 'module load', such as gcc/13.2.0");
}

Parsed<std::string> parse_reference(const std::string& text) {
  return is_module_word(text) ? text : parse_module(text);
}

Parsed<std::string> parse_prefix(const std::string& text) {
  auto plain = text;
  for (const auto* word : {"{tree}", "{compiler}", "{mpi}"})
    plain = text::replace_all(plain, word, "x");
  const auto parts = text::words(text, "/");
  if (text.starts_with('/') && text::made_of(plain, "/_-.+@") && !parts.empty() &&
      !contains(parts, ".."))
    return "/" + text::join(parts, "/");
  return mistake(
      "bad-value", text::quote(text) + " is not a plain absolute path",
      "use letters, digits and _ - . + @, with {tree}, {compiler} or {mpi} if it varies");
}

/// Text of letters, digits and `others`.
Codec<std::string> word(const char* title, const char* others, const char* example) {
  return scalar<std::string>({.title = title}, [=](const std::string& text) -> Parsed<std::string> {
    if (text::made_of(text, others) && text.find("..") == std::string::npos) return text;
    return mistake("bad-value", fmt::format("{} is not a {}", text::quote(text), title),
                   fmt::format("write one such as '{}'", example));
  });
}

/// "/data", or "/data:/mnt:ro".
Parsed<std::string> parse_bind(const std::string& text) {
  auto parts = text::split(text, ':');
  if (parts.size() == 3 && (parts.back() == "ro" || parts.back() == "rw")) parts.pop_back();
  const auto is_path = [](const std::string& part) {
    return part.starts_with('/') && text::made_of(part, "/_-.+@");
  };
  if (parts.size() <= 2 && std::ranges::all_of(parts, is_path)) return text;
  return mistake("bad-value", text::quote(text) + " is not a directory to bind",
                 "write '/path', or '/on/the/host:/in/the/container'");
}

Codec<std::vector<std::string>> references() {
  return names(scalar<std::string>({.title = "module"}, parse_reference));
}

Codec<Package> package_fields(PackageKind kind, const char* title) {
  using P = Package;
  const auto prefix = scalar<std::string>({.title = "path"}, parse_prefix);
  Record<P> record(title);
  record.field("description", &P::description, prose(), "For `module whatis` and the guide.")
      .field("default", &P::is_default, flag(),
             "Whether the bare name loads this version. Otherwise the highest does.")
      .field("prefix", &P::prefix, prefix,
             "Where it is already installed; `/usr` for the system's own. It may hold `{tree}`, "
             "`{compiler}` and `{mpi}`. If left out, Spack builds it.")
      .field("spack", &P::spack, name(), "Spack's name for it, if that is not the module's.")
      .field("variants", &P::variants, word("list of variants", " +~-_.=,", "+plumed ~double"),
             "More variants for Spack.");
  if (kind != PackageKind::application) {
    record.field("suffix", &P::suffix, word("suffix", "-_.", ".mpich"),
                 "What the names of its programs end in, such as `-12` or `.mpich`. The module "
                 "gives them their plain names.");
  }
  if (kind != PackageKind::compiler) {
    const bool is_mpi = kind == PackageKind::mpi;
    record
        .field("compilers", &P::compilers, references(),
               is_mpi ? "Those that it is built with. If left out, all."
                      : "Those that it is built with. If left out, those of its `mpi`; with "
                        "neither key it loads under any toolchain.")
        .field("gpus", &P::gpus, flag(),
               "Whether Spack builds it for the GPUs of nodes that have some.")
        .by_default(is_mpi ? "true" : "false");
  }
  if (kind == PackageKind::application) {
    record.field("mpi", &P::mpi, references(), "The MPI libraries that it is built with.")
        .field("needs", &P::needs, references(), "Applications that its module loads first.");
  }
  return record
      .field("nodes", &P::nodes, names(),
             "The only node classes that have it. If left out, all that can run it.")
      .field("group", &P::group, login_name(), "The Unix group that holds its licence.")
      .field("source", &P::source, word("relative path", "/_-.+", "etc/bashrc"),
             "A bash script below the prefix, whose settings the module takes.")
      .field("environment", &P::environment, settings("the environment", "OMP_NUM_THREADS: 1"),
             "Variables that the module sets.")
      .shorthand(&P::prefix, prefix)
      .finally([kind](const yaml::Node& /*node*/, P& out, Reader& /*reader*/) { out.kind = kind; })
      .codec();
}

Codec<std::vector<Package>> packages(PackageKind kind, const char* title, std::size_t most) {
  return named(scalar<std::string>({.title = "name/version"}, parse_module),
               package_fields(kind, title), most);
}

Codec<Containers> container_fields() {
  using C = Containers;
  return Record<C>("containers")
      .field("images", &C::images, absolute_path(), "Where the site keeps images for everyone.")
      .field("binds", &C::binds, names(scalar<std::string>({.title = "path"}, parse_bind)),
             "What every container sees, beside the node's shared file systems and scratch disk.")
      .field("setuid", &C::setuid, flag(),
             "Whether Apptainer may use its setuid helper. Otherwise it needs user namespaces.")
      .by_default("false")
      .shorthand(&C::enabled, flag())
      .codec();
}

}  // namespace

Codec<Section<Software>> software_fields() {
  using S = Software;
  using enum PackageKind;
  return section(
      Record<S>("software")
          .field("root", &S::root, absolute_path(), "A shared directory for what Spack builds.")
          .by_default("/opt/apps")
          .field("modules", &S::modules, flag(),
                 "Whether users load software through Lmod. If not, all must be the system's own.")
          .by_default("true")
          .field("compilers", &S::compilers,
                 packages(compiler, "compiler", limits::toolchain_parts),
                 "By `name/version`. One is loaded at a time.")
          .field("mpi", &S::mpi, packages(mpi, "MPI library", limits::toolchain_parts),
                 "By `name/version`. One is loaded at a time, after a compiler.")
          .field("applications", &S::applications,
                 packages(application, "application", limits::applications),
                 "By `name/version`; libraries and tools too.")
          .field("load", &S::load, references(),
                 "The modules that a new shell starts with, in order.")
          .field("containers", &S::containers, container_fields(), "Apptainer; `true` is enough.")
          .finally([](const yaml::Node& /*node*/, S& out, Reader& /*reader*/) {
            if (out.containers && !out.containers->enabled) out.containers.reset();
          })
          .codec());
}

}  // namespace cw::spec
