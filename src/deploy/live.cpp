#include "deploy/live.h"

#include "generate/quoting.h"
#include "generate/slurm/files.h"
#include "import/import.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

constexpr char separator = '\x1e';

/// Runs the commands in one round trip. One that fails gives nothing.
Result<std::vector<std::optional<std::string>>> outputs_of(const Reach& reach,
                                                           const std::string& host,
                                                           const Names& commands) {
  std::string script;
  for (const auto& command : commands)
    script += fmt::format("{{ {}; }} 2>/dev/null && printf +; printf '\\036'\n", command);
  const auto output = reach.run(host, script);
  CW_TRY(output);
  std::vector<std::optional<std::string>> outputs;
  for (const auto& part : text::split(*output, separator)) {
    outputs.push_back(part.ends_with('+') ? std::optional(part.substr(0, part.size() - 1))
                                          : std::nullopt);
  }
  outputs.resize(commands.size());
  return outputs;
}

/// A site's own slurm.conf may have includes, defaults and other spellings of the same thing.
std::string as_we_would_write(const std::string& text, const Blueprint& blueprint,
                              const Reach& reach) {
  if (text.empty() || text.starts_with("# The rendered") ||
      text.substr(0, 300).find("Written by Clusterwright") != std::string::npos)
    return text;
  const auto host = controller_host(blueprint.cluster);
  const import::Disk disk{
      [&](const std::string& pattern) {
        const auto script = fmt::format(
            "IFS= pattern={}; for path in $pattern; do [ ! -f \"$path\" ] || echo \"$path\"; done",
            generate::shell_string(pattern));
        return text::words(reach.run(host, script).value_or(""), "\n");
      },
      [&](const std::string& path) { return reach.run(host, shell_line({"cat", "--", path})); }};
  const auto imported =
      import::import_slurm({{{slurm_conf_path, text}}, {}, blueprint.cluster.slurm.version, disk});
  return imported.cluster ? generate::slurm_conf(Inventory(*imported.cluster)) : text;
}

std::string ledger_path(const Reach& reach) { return reach.state + "/accounts"; }

/// A site may have run the rendered script itself, or through the playbook.
Ledger stated_by_installed_script(const Blueprint& blueprint, const Reach& reach) {
  auto host = accounting_host(blueprint.cluster);
  if (blueprint.machine(host) == nullptr) host = controller_host(blueprint.cluster);
  const auto script = reach.run(host, shell_line({"cat", accounting_script_path}));
  return script ? ledger_of(records_in_script(*script)) : Ledger{};
}

}  // namespace

Result<Live> read_live(const Blueprint& blueprint, const Reach& reach) {
  // Slurm's commands retry for long when nothing listens, so a daemon that is silent is asked once.
  enum Answer : std::uint8_t {
    conf,
    people,
    ledger,
    queue,
    nodes,
    partitions,
    other_conf,
    first_table
  };
  Names commands{
      shell_line({"cat", slurm_conf_path}),
      shell_line({"cat", people_path}),
      shell_line({"cat", ledger_path(reach)}),
      "up=no && scontrol ping | grep -q 'is UP' && up=yes && " + shell_line(queue_query()),
      "[ $up = yes ] && scontrol --all show node",
      "[ $up = yes ] && scontrol --all --oneliner show partition",
      fmt::format(
          "[ $up = yes ] && path=$(scontrol show config | sed -n 's/^SLURM_CONF *= //p') && "
          "! [ \"$path\" -ef {} ] && printf %s \"$path\"",
          slurm_conf_path)};
  for (const auto& query : table_queries(blueprint.cluster.name))
    commands.push_back(
        fmt::format("[ \"${{down-}}\" != yes ] && down=yes && {} && down=no", shell_line(query)));
  const auto outputs = outputs_of(reach, controller_host(blueprint.cluster), commands);
  CW_TRY(outputs);
  const auto text_of = [&](std::size_t index) { return outputs->at(index).value_or(""); };

  Live live{as_we_would_write(text_of(conf), blueprint, reach),
            text_of(other_conf),
            text_of(people),
            outputs->at(queue).has_value(),
            read_queue(text_of(queue)),
            node::read_standings(text_of(nodes)),
            slurm::read_lines(text_of(partitions))};
  Tables tables;
  for (std::size_t i = 0; i < tables.size(); ++i) tables.at(i) = text_of(first_table + i);
  // The root account is there from the moment that the database knows the cluster.
  if (auto records = records_in_tables(tables);
      outputs->back() && records.contains({RecordId::Kind::account, "root"})) {
    live.records = std::move(records);
    live.ledger = stated_by_installed_script(blueprint, reach);
  }
  for (auto& line : text::words(text_of(ledger), "\n")) live.ledger.insert(std::move(line));
  return live;
}

Result<std::optional<std::vector<Job>>> read_jobs(const Blueprint& blueprint, const Reach& reach) {
  const auto outputs =
      outputs_of(reach, controller_host(blueprint.cluster), {shell_line(queue_query())});
  CW_TRY(outputs);
  const auto& queue = outputs->front();
  return queue ? std::optional(read_queue(*queue)) : std::nullopt;
}

Result<> save_ledger(const Blueprint& blueprint, const Reach& reach, const Ledger& ledger) {
  const auto lines = text::join({ledger.begin(), ledger.end()}, "\n");
  return reach
      .run(controller_host(blueprint.cluster),
           fmt::format("printf '%s\\n' {0} >{1}.new && mv {1}.new {1}",
                       generate::shell_string(lines), ledger_path(reach)))
      .map([](const std::string& /*output*/) {});
}

Result<Names> run_sacctmgr(const Blueprint& blueprint, const Reach& reach,
                           const std::vector<os::Words>& commands) {
  if (commands.empty()) return Names{};
  std::string script = R"sh(
tell() {
  said=$(sacctmgr --immediate "$@" 2>&1) && return
  case $said in
    *"Nothing modified"* | *"Data has not changed"*) ;;
    *) echo "sacctmgr $*:" $said ;;
  esac
}
set -f
)sh";
  for (const auto& command : commands) script += "tell " + shell_line(command) + '\n';
  return reach
      .run(controller_host(blueprint.cluster), script, Duration{300 + (10 * std::ssize(commands))})
      .map([](const std::string& output) { return text::words(output, "\n"); });
}

}  // namespace cw::deploy
