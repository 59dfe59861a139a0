#include "cli/destination.h"

#include "generate/render.h"
#include "hostlist/hostlist.h"
#include "lab/registry.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

os::Path usual_state(const Cluster& cluster) {
  return os::Path(os::variable("HOME").value_or("/root")) / ".local/state/clusterwright" /
         cluster.name;
}

}  // namespace

void declare_reach_options(Command command, ReachOptions& options) {
  command.spec();
  command.option("--hosts,--nodes", options.hosts, "Only these: host ranges, roles or node classes")
      .type("HOSTS");
  command.option("--only", options.parts, "Only these parts")
      .with_commas()
      .one_of({subsystem_names.begin(), subsystem_names.end()});
  command.option("--user", options.user, "Who logs in over SSH [the file's, or root]").type("NAME");
  command.option("--ssh-config", options.ssh_config, "In place of your own ~/.ssh/config")
      .type("FILE");
  const auto lab =
      command.option("--lab", options.lab, "Work on this lab [a running one of the cluster]")
          .type("NAME");
  command.flag("--no-lab", options.no_lab, "Work on the real machines, even if a lab is running")
      .excludes(lab);
}

Result<> Destination::open_lab(const std::string& cluster) {
  for (const auto& each :
       options_->lab.empty() ? lab::registry::names() : std::vector{options_->lab}) {
    auto machines = lab::vm::VmLab::open(each);
    auto plain = machines ? Result<lab::Lab>(failure("")) : lab::Lab::open(each);
    if (!machines && !options_->lab.empty()) CW_TRY(plain);
    const auto runs = machines ? machines->setup().cluster : plain ? plain->status().cluster : "";
    if (runs != cluster && !options_->lab.empty())
      return failure("the lab {} runs {}, and the file describes {}", each, text::quote(runs),
                     text::quote(cluster));
    if (runs != cluster) continue;
    if (guests || namespaces) return failure("several labs run {}; choose one with --lab", cluster);
    name = "the lab " + each;
    guests = std::move(machines);
    if (plain) namespaces = std::move(*plain);
  }
  return {};
}

Result<std::unique_ptr<Destination>> Destination::find(const Cluster& cluster,
                                                       const ReachOptions& options) {
  auto found = std::make_unique<Destination>();
  found->options_ = &options;
  found->name = cluster.name;
  if (!options.no_lab) CW_TRY(found->open_lab(cluster.name));
  auto& reach = found->reach;
  if (found->guests) {
    auto inside = found->guests->enter();
    CW_TRY(inside);
    reach = std::move(*inside);
    reach.addresses = found->guests->guests();
    found->state = os::Path(lab::vm::directory) / "state";
  } else if (found->namespaces) {
    reach.state = "/lab/deploy";
    reach.enter = [lab = *found->namespaces](const std::string& host) { return lab.enter({host}); };
  } else {
    reach.user = options.user.empty() ? deployment_of(cluster).user : options.user;
    if (!options.ssh_config.empty()) {
      CW_TRY(os::read_file(options.ssh_config));
      reach.ssh_config = std::filesystem::absolute(options.ssh_config);
    }
    reach.addresses = deploy::addresses_of(cluster);
    found->state =
        options.state.empty() ? usual_state(cluster) : std::filesystem::absolute(options.state);
  }
  return found;
}

/// Such a lab's hosts share one copy of Slurm's files, under the lab's overlay, and have no others.
Result<> Destination::describe_namespaces() {
  const auto& status = namespaces->status();
  const auto plan = lab::find_installation().and_then([&](const lab::Installation& installation) {
    return lab::make_plan(*cluster_, installation, {status.name, status.max_nodes});
  });
  CW_TRY(plan);
  os::FileTree files;
  for (const auto* file : {"slurm.conf", "gres.conf", "cgroup.conf", "topology.conf"}) {
    if (const auto path = fmt::format("etc/slurm/{}", file); plan->files.contains(path))
      files["common/" + path] = plan->files.at(path);
  }
  blueprint = std::make_unique<deploy::Blueprint>(*inventory_, std::move(files));
  const auto controller = controller_host(*cluster_);
  blueprint->machines = {{controller, {"common"}, {Subsystem::slurm}}};
  scope.ignored = {"user root", fmt::format("user {}", lab::member),
                   fmt::format("user {}", lab::outsider),
                   fmt::format("account {}", lab::spare_account)};
  scope.checks_machines = false;
  return {};
}

Result<> Destination::choose_parts() {
  for (std::size_t i = 0; i < subsystem_names.size(); ++i) {
    const auto part = static_cast<Subsystem>(i);
    const bool is_named = contains(options_->parts, name_of(part));
    if (is_named && !manages(*cluster_, part))
      return failure("the file leaves {} to the site; add it to 'deploy.parts'", name_of(part));
    if (manages(*cluster_, part) && (is_named || options_->parts.empty()))
      scope.parts.push_back(part);
  }
  return {};
}

Result<> Destination::choose_hosts() {
  std::set<std::string> chosen;
  const auto words = role_words(*cluster_);
  const auto items = hostlist::items(options_->hosts);
  for (const auto& item : items) {
    if (contains(words, item) && blueprint->machine(item) == nullptr) continue;
    const auto hosts = value_of("--hosts", hostlist::expand(item));
    CW_TRY(hosts);
    for (const auto& host : *hosts) {
      if (blueprint->machine(host) == nullptr)
        return failure("--hosts: {} is not a role, a node class, or a host that deploy keeps",
                       text::quote(host));
      chosen.insert(host);
    }
  }
  for (const auto& machine : blueprint->machines) {
    const auto own = items.empty() ? items : HostRoles(*inventory_, machine.name).words();
    if (items.empty() || chosen.contains(machine.name) ||
        std::ranges::find_first_of(own, items) != own.end())
      scope.machines.push_back(&machine);
  }
  if (scope.machines.empty()) return failure("--hosts names no host that deploy keeps");
  return {};
}

Result<> Destination::describe(const Cluster& cluster) {
  cluster_ = std::make_unique<Cluster>(guests ? guests->reduced(cluster) : cluster);
  inventory_ = std::make_unique<Inventory>(*cluster_);
  if (namespaces) {
    CW_TRY(describe_namespaces());
  } else if (!deploy::can_deploy(*cluster_)) {
    return failure(
        "the playbook covers Debian, Ubuntu and Rocky, and not {}; install what 'render' writes by "
        "other means",
        cluster.os.name);
  } else {
    blueprint = std::make_unique<deploy::Blueprint>(*inventory_, generate::render(*inventory_));
    builds = deploy::Builds::read(*cluster_, lab::own_path());
    reach.addresses = deploy::addresses_of(*cluster_);
  }
  if (blueprint->machine(controller_host(*cluster_)) == nullptr)
    return failure("the controller must have a host name, and not only an address");
  CW_TRY(choose_parts());
  CW_TRY(choose_hosts());
  // A node that the file has gained is a new machine, with nothing on it.
  return guests ? guests->boot(*cluster_, reach, progress) : Result<>{};
}

}  // namespace cw::cli
