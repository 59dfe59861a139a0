#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "import/source.h"
#include "slurm/keys.h"

namespace cw::import {

/// "Key=Value", "Key+=Value" or "Key-=Value", as sacctmgr takes it.
struct Option {
  enum class Action : std::uint8_t { set, add, remove };

  std::string key;
  std::string value;
  Action action = Action::set;
};

/// Nothing if the word has no '='.
std::optional<Option> read_option(std::string_view word);

/// The option under the full name that data/slurm-keys.tsv has for it. sacctmgr takes many
/// spellings and any abbreviation; an old limit such as MaxCPUs=4 becomes MaxTRESPerJob=cpu=4.
Option in_full(slurm::Scope scope, Option option);

/// Does to `settings` what sacctmgr would: -1 clears a limit, and a list of resources is merged.
/// An association's QOS may be left as changes to the list that it inherits: "+a,-b".
void apply(const Option& option, Settings& settings);

/// An account's own association has no user, and one for all partitions has no partition.
struct AssociationKey {
  std::string account;
  std::string user;
  std::string partition;

  bool operator==(const AssociationKey&) const = default;

  /// A user's associations stand together.
  auto operator<=>(const AssociationKey& other) const {
    return std::tie(user, account, partition) <=>
           std::tie(other.user, other.account, other.partition);
  }
};

/// What slurmdbd holds for one cluster, in sacctmgr's words.
struct Database {
  std::string cluster;
  std::map<std::string, Settings> qos;
  std::map<std::string, Settings> accounts;  ///< Parent, Description, Organization, Coordinators.
  std::map<std::string, Settings> users;     ///< DefaultAccount, AdminLevel.
  std::map<AssociationKey, Settings> associations;

  /// Whether the input gave every QOS, so that a name that is not among them is a mistake.
  bool lists_qos = false;

  /// Users whose associations came from a table, in an order that says nothing of their default.
  std::set<std::string> unknown_defaults;

  /// These make what is not there yet, and give each option to the record that keeps it.
  void set_qos(const std::string& name, const std::vector<Option>& options);
  void set_account(const std::string& name, std::vector<Option> options);
  void set_user(const std::string& name, const std::vector<Option>& options);
  void set_association(const AssociationKey& key, const std::vector<Option>& options);

  /// These take with them what depends on them. A user goes with their last association.
  void delete_qos(const std::string& name);
  void delete_account(const std::string& name);
  void delete_association(const AssociationKey& key);
};

/// Of the clusters that one file describes, the one to import: ours, or else the only one.
std::string choose_cluster(const std::set<std::string>& named, const Database& database,
                           const Source& source, Notes& notes);

// Each of these returns whether the text was of its kind.
bool read_dump(const Source& source, Database& database, Notes& notes);
bool read_tables(const Source& source, Database& database, Notes& notes);
bool read_commands(const Source& source, Database& database, Notes& notes);

}  // namespace cw::import
