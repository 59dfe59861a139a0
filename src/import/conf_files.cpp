// slurm.conf and its siblings, read as slurmctld reads them.
#include <map>

#include "import/includes.h"
#include "import/paths.h"
#include "import/site.h"
#include "slurm/conf/derive.h"
#include "slurm/syntax.h"
#include "spec/limits.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

using slurm::Scope;

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::any_of(
      keys, [&](std::string_view each) { return text::equal_ignoring_case(key, each); });
}

/// Such a key takes the rest of its line.
bool opens_record(const Setting& setting) {
  return is_among(setting.key, {"NodeName", "PartitionName", "NodeSet", "DownNodes", "FrontendName",
                                "PowerAction"});
}

/// Whether a file's settings can take another. If not, it is reported.
bool has_room(const Settings& settings, const Place& place, Notes& notes) {
  if (settings.size() < spec::limits::settings) return true;
  if (!notes.has_error()) {
    notes.add("unreadable-input", place,
              fmt::format("there are more than {} different keys", spec::limits::settings),
              "check that this is the file you meant");
  }
  return false;
}

class SlurmConf {
 public:
  SlurmConf(Site& site, Notes& notes) : site_(&site), notes_(&notes) {}

  void add(const PlacedLine& line) {
    const auto record = std::ranges::find_if(line.settings, opens_record);
    if (record != line.settings.begin() && line.settings.size() > 1) {
      notes_->add(
          "import-assumption", line.place,
          "Slurm would stop on a line with several such settings; each is imported",
          "if the first is meant to hold the others, put its value in quotes and import again");
    }
    for (auto& setting :
         admitted(Scope::slurm_conf, {line.settings.begin(), record}, line.place, *notes_))
      add_general(std::move(setting), line.place);
    if (record != line.settings.end()) add_record({record, line.settings.end()}, line.place);
  }

  /// Since 24.11, each of several prologs runs.
  void finish() {
    for (const auto& [key, values] : scripts_) {
      if (values.size() == 1) {
        assign(site_->general, {key, values.front()});
        continue;
      }
      for (const auto& value : values) site_->other_lines.push_back({{key, value}});
    }
  }

 private:
  void add_general(Setting setting, const Place& place) {
    if (setting.key == "SlurmctldHost") {
      site_->controllers.push_back(setting.value);
    } else if (is_among(setting.key, {"Prolog", "Epilog", "PrologSlurmctld", "EpilogSlurmctld"})) {
      scripts_[setting.key].push_back(setting.value);
    } else if (has_room(site_->general, place, *notes_)) {
      set_once(site_->general, std::move(setting), place);
    }
  }

  void set_once(Settings& settings, Setting setting, const Place& place) {
    if (const auto earlier = value_of(settings, setting.key); earlier && earlier != setting.value) {
      notes_->add("overridden-setting", place,
                  fmt::format("{} is set again, so {} replaces {}", setting.key,
                              text::quote(setting.value), text::quote(*earlier)),
                  "if both are meant, join them in the cluster file");
    }
    assign(settings, std::move(setting));
  }

  void add_record(const Settings& line, const Place& place) {
    if (!slurm::without_secret(line.front())) {
      return notes_->add("secret-left-out", place,
                         "the line is named by a password, and is left out",
                         "correct it, and import again");
    }
    const auto& kind = line.front().key;
    if (is_among(kind, {"NodeName"})) {
      add_entry(with_one_feature_list(distinct(Scope::node, line, place), place), node_defaults_,
                site_->nodes);
    } else if (is_among(kind, {"PartitionName"})) {
      add_entry(inheritable(distinct(Scope::partition, line, place), place), partition_defaults_,
                site_->partitions);
    } else {
      auto& list = is_among(kind, {"NodeSet"}) ? site_->node_sets : site_->other_lines;
      list.push_back(distinct(Scope::slurm_conf, line, place));
    }
  }

  Settings distinct(Scope scope, const Settings& line, const Place& place) {
    Settings settings;
    settings.reserve(line.size());
    for (auto& setting : admitted(scope, line, place, *notes_))
      set_once(settings, std::move(setting), place);
    return settings;
  }

  /// Where a line has both spellings, Slurm takes the old one.
  Settings with_one_feature_list(Settings line, const Place& place) {
    const auto old = value_of(line, "Feature");
    std::erase_if(line, [](const Setting& setting) { return setting.key == "Feature"; });
    if (old) set_once(line, {"Features", *old}, place);
    return line;
  }

  /// Slurm reads some keys on PartitionName=DEFAULT and hands them to no partition.
  Settings inheritable(Settings line, const Place& place) {
    if (!is_default(line)) return line;
    std::erase_if(line, [&](const Setting& setting) {
      if (!is_among(setting.key, {"DisableRootJobs", "ExclusiveUser", "ExclusiveTopo",
                                  "PowerDownOnIdle", "SelectTypeParameters", "SuspendTime"}))
        return false;
      notes_->add("not-imported", place, setting.key + " has no effect on a DEFAULT line",
                  "pass it through on each partition that needs it");
      return true;
    });
    return line;
  }

  static bool is_default(const Settings& line) { return is_among(line.front().value, {"DEFAULT"}); }

  static void add_entry(Settings line, Settings& defaults, std::vector<Settings>& entries) {
    for (const auto& setting : defaults) {
      if (!value_of(line, setting.key)) line.push_back(setting);
    }
    if (is_default(line)) {
      defaults = std::move(line);
    } else {
      entries.push_back(std::move(line));
    }
  }

  Site* site_;
  Notes* notes_;
  Settings node_defaults_;
  Settings partition_defaults_;
  std::map<std::string, std::vector<std::string>> scripts_;
};

constexpr std::array siblings{Scope::gres_conf, Scope::cgroup_conf, Scope::topology_conf,
                              Scope::slurmdbd_conf};

/// Which of Slurm's files this is. Its name tells, and any other name is taken for slurm.conf.
Scope kind_of(const Source& source) {
  const auto name = text::lower(paths::file_name(source.path));
  const auto* found = std::ranges::find_if(
      siblings, [&](Scope scope) { return name.find(slurm::name_of(scope)) != std::string::npos; });
  return found == siblings.end() ? Scope::slurm_conf : *found;
}

class Folder {
 public:
  Folder(const Disk& disk, Site& site, Notes& notes) : disk_(&disk), site_(&site), notes_(&notes) {}

  void read_slurm_conf(const std::vector<Source>& parts) {
    SlurmConf conf(*site_, *notes_);
    std::vector<std::string> files;
    for (const auto& part : parts) {
      if (contains(files, paths::tidy(part.path))) continue;
      const auto flat = flatten(part, *disk_, *notes_);
      expect_slurm_conf(part, flat);
      for (const auto& line : flat.lines) conf.add(line);
      files.insert(files.end(), flat.files.begin(), flat.files.end());
      // `check` then says what is missing for as long as it is.
      for (const auto& path : flat.missing) site_->other_lines.push_back({{"Include", path}});
    }
    conf.finish();
  }

  void read_sibling(Scope scope, const Source& source) {
    for (const auto& [place, settings] : flatten(source, *disk_, *notes_).lines) {
      Settings line;
      for (auto& setting : admitted(scope, settings, place, *notes_))
        assign(line, std::move(setting));
      if (line.empty()) continue;
      if (scope == Scope::gres_conf || scope == Scope::topology_conf) {
        (scope == Scope::gres_conf ? site_->gres : site_->topology).push_back(std::move(line));
        continue;
      }
      auto& all = scope == Scope::cgroup_conf ? site_->cgroup : site_->database;
      for (auto& setting : line) {
        if (has_room(all, place, *notes_)) assign(all, std::move(setting));
      }
    }
  }

  [[nodiscard]] bool has(const std::string& path) const {
    return !disk_->find(paths::literal(path)).empty();
  }

  /// slurmdbd.conf is closed to most users, and the import is of use without it.
  std::optional<Source> open(const std::string& path) {
    if (!has(path)) return std::nullopt;
    const auto text = disk_->read(path);
    if (text) return tidied({path, *text}, *notes_);
    notes_->add("not-imported", {path}, text.error().message, "import as a user who can read it");
    return std::nullopt;
  }

  void mention_others(const std::string& conf) {
    std::vector<std::string> found;
    for (const auto* name : {"acct_gather.conf", "burst_buffer.conf", "cli_filter.lua",
                             "helpers.conf", "job_container.conf", "job_submit.lua", "mpi.conf",
                             "namespace.yaml", "oci.conf", "plugstack.conf", "topology.yaml"}) {
      if (has(paths::beside(conf, name))) found.emplace_back(name);
    }
    if (found.empty()) return;
    notes_->add("not-imported", {}, "the cluster file has no place for " + text::series(found),
                "keep such files beside the rendered slurm.conf; rendering leaves them alone");
  }

 private:
  void expect_slurm_conf(const Source& source, const Flattened& flat) {
    const auto is_slurms = [](const PlacedLine& line) {
      return slurm::is_key(Scope::slurm_conf, line.settings.front().key);
    };
    if (notes_->has_error() || std::ranges::any_of(flat.lines, is_slurms)) return;
    notes_->add("unreadable-input", {source.path},
                "this is neither slurm.conf nor the output of 'scontrol show config', 'node' or "
                "'partition'",
                "give one of those; sacctmgr's files go after --accounts");
  }

  const Disk* disk_;
  Site* site_;
  Notes* notes_;
};

/// The release that a slurm.conf of our own rendering names in its first lines.
std::optional<SlurmVersion> rendered_for(std::string_view text) {
  constexpr std::string_view lead = "slurm.conf for Slurm ";
  const auto head = text.substr(0, 300);
  const auto at = head.find(lead);
  if (at == std::string_view::npos ||
      head.find("Written by Clusterwright") == std::string_view::npos)
    return std::nullopt;
  return release_of(head.substr(at + lead.size(), 5));
}

}  // namespace

void read_conf_files(const std::vector<Source>& sources, const Disk& disk, Site& site,
                     Notes& notes) {
  Folder folder(disk, site, notes);
  std::map<Scope, std::vector<Source>> given;
  for (const auto& source : sources) given[kind_of(source)].push_back(source);

  if (const auto& parts = given[Scope::slurm_conf]; !parts.empty()) {
    folder.read_slurm_conf(parts);
    const auto& conf = parts.front().path;
    const auto rendering = rendered_for(parts.front().text);
    const auto accounting_layer = paths::beside(conf, "../../../roles/accounting/etc/slurm/");
    for (const auto scope : siblings) {
      if (!given[scope].empty()) continue;
      auto source = folder.open(paths::beside(conf, slurm::name_of(scope)));
      if (!source && rendering)
        source = folder.open(paths::beside(accounting_layer, slurm::name_of(scope)));
      if (source) given[scope].push_back(std::move(*source));
    }
    if (rendering) {
      site.version = rendering;
      if (parts.front().text.find(slurm::assumed_controller) != std::string::npos)
        site.controllers.clear();
      site.rendered_accounts = folder.open(accounting_layer + "accounting.sh");
    }
    folder.mention_others(conf);
  }
  for (const auto scope : siblings) {
    for (const auto& source : given[scope]) folder.read_sibling(scope, source);
  }
}

}  // namespace cw::import
