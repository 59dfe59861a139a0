#include <fmt/core.h>

#include "model/deployment.h"
#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

/// Text that is safe as it stands in apt's, dnf's and Ansible's files.
Codec<std::string> plain(const char* title, const char* others) {
  return scalar<std::string>({.title = title}, [=](std::string text) -> Parsed<std::string> {
    if (!text.empty() && !text.starts_with('-') && text::made_of(text, others)) return text;
    return mistake("bad-value", fmt::format("{} is not a plain {}", text::quote(text), title),
                   fmt::format("use only letters, digits and the characters {}", others));
  });
}

Codec<std::string> url() {
  return scalar<std::string>({.title = "URL"}, [](std::string text) -> Parsed<std::string> {
    const bool has_scheme =
        text.starts_with("https://") || text.starts_with("http://") || text.starts_with("file:/");
    if (text.find('@') != std::string::npos) {
      return mistake("bad-value", "the URL holds a user or a password",
                     "keep those on the hosts, in apt's auth.conf or dnf's variables");
    }
    if (has_scheme && text::made_of(text, "/:._-+~%$=")) return text;
    return mistake("bad-value", text::quote(text) + " is not a plain URL",
                   "start with https://, http:// or file:/");
  });
}

Codec<PackageList> package_list() {
  return into(&PackageList::packages, names(plain("package name", "._-+")));
}

Codec<Repository> repository_fields() {
  using R = Repository;
  return Record<R>("repository")
      .field("url", &R::url, url(), "Its top directory.")
      .required()
      .field("suite", &R::suite, plain("suite", "._-/"),
             "For apt, such as `noble`. Leave it out for a flat repository.")
      .field("components", &R::components, names(plain("component", "._-/")),
             "For apt, with a suite. `main` unless stated.")
      .field("key", &R::key, url(), "The key that signs it. A binary key's name ends in `.gpg`.")
      .field("signed", &R::is_signed, flag(), "With `false`, it is trusted without a key.")
      .by_default("true")
      .field("on", &R::on, names(), "The roles and node classes that use it; all unless stated.")
      .codec();
}

Codec<Build> build_fields() {
  return Record<Build>("build")
      .field("program", &Build::program, absolute_path(), "`clusterwright`.")
      .field("plugin", &Build::plugin, absolute_path(), "`libclusterwright.so`, for OpenSM.")
      .codec();
}

}  // namespace

Codec<Section<Deployment>> deployment_fields() {
  using D = Deployment;
  return section(
      Record<D>("deploy")
          .field("parts", &D::parts,
                 names(one_of({subsystem_names.begin(), subsystem_names.end()})),
                 "What `deploy` keeps. Unless stated, all; or for an adopted site, `slurm` and "
                 "`accounts`.")
          .field("user", &D::user, login_name(),
                 "Who logs in over SSH. Any other than root needs sudo without a password.")
          .by_default("root")
          .field("by_address", &D::by_address, flag(),
                 "Whether to reach hosts at their addresses in this file, and not by name.")
          .field("unmanaged", &D::unmanaged, hosts(),
                 "Hosts to leave alone, such as a storage appliance.")
          .field("undo_after", &D::undo_after, finite_duration(),
                 "How long a host waits for a new connection before it undoes a change that could "
                 "lock you out.")
          .by_default("2min")
          .field("time_servers", &D::time_servers, names(dns_name()),
                 "Where the controller gets the time; `pool.ntp.org` unless stated. The other "
                 "hosts follow the controller.")
          .field("repositories", &D::repositories,
                 named(name(), repository_fields(), limits::settings),
                 "Sources of packages beside the system's own: for Slurm, drivers and clients.")
          .field("packages", &D::packages, named(name(), package_list(), limits::settings),
                 "By need, such as `slurmd`, the packages to install in place of the usual ones.")
          .field("extra_packages", &D::extra_packages,
                 named(name(), package_list(), limits::settings),
                 "More packages, by role or node class.")
          .field("builds", &D::builds,
                 named(one_of({"x86_64", "aarch64", "ppc64le"}), build_fields(), limits::settings),
                 "By architecture, the files to install in place of the build that is running.")
          .codec());
}

}  // namespace cw::spec
