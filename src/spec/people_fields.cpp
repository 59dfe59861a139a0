#include "spec/fields.h"
#include "spec/values.h"
#include "text/text.h"

namespace cw::spec {
namespace {

constexpr int largest_id = 2'000'000'000;

void read_share(const yaml::Node& node, Association& out, Reader& reader) {
  static const auto number = integer(0, 1'000'000'000);
  out.shares_with_parent = text::equal_ignoring_case(node.text, "parent");
  if (int value = 0; !out.shares_with_parent && number.read(node, value, reader)) out.share = value;
}

template <class T>
void association_fields(Record<T>& record) {
  record
      .custom("share", share({.title = "whole number or `parent`"}),
              "Its fair share, against its siblings'; or `parent`, to draw on that of the account "
              "above. 1 unless stated.",
              read_share)
      .field("qos", &T::qos, names(database_name()),
             "The QOS that it may use, in place of those that it would inherit. At the top that is "
             "`normal`.")
      .field("default_qos", &T::default_qos, database_name(),
             "For a job that names none. Unless stated, `normal` if it is among `qos`, or else the "
             "first of them.")
      .field("max_time", &T::max_time, duration(), "Its longest job.")
      .by_default("unlimited")
      .field("limits", &T::limits, association_limits_fields(), "Bounds on its jobs.")
      .field("settings", &T::settings, settings(), "Passed through to `sacctmgr modify`.")
      .finally([](const yaml::Node& /*node*/, T& out, Reader& reader) {
        if (!out.default_qos.empty() || out.qos.empty() || reader.cluster().slurm.is_adopted())
          return;
        out.default_qos = contains(out.qos, normal_qos) ? std::string(normal_qos) : out.qos.front();
      });
}

Codec<Membership> membership_fields() {
  Record<Membership> record("association");
  record.field("account", &Membership::account, database_name(), "One of the user's accounts.")
      .required()
      .field("partition", &Membership::partition, partition_name(),
             "The partition that it is for; any unless stated.");
  association_fields(record);
  return record.codec();
}

}  // namespace

Codec<Account> account_fields() {
  Record<Account> record("account");
  record.field("description", &Account::description, prose(), "What it is for.")
      .field("organization", &Account::organization, prose(), "Whom it belongs to.")
      .field("parent", &Account::parent, database_name(), "The account above it.")
      .by_default("root")
      .field("coordinators", &Account::coordinators, names(login_name()),
             "Users who may manage it and those beneath it.")
      .field("pi", &Account::pi, login_name(), "Its principal investigator, who is also a member.")
      .field("members", &Account::members, names(login_name()),
             "Users who may charge it. They need no entry under `users`.")
      .field("agreement", &Account::agreement, agreement_fields(),
             "What its holder signed. It covers the accounts beneath too.")
      .field("allocation", &Account::allocation, allocation_fields(),
             "What it and those beneath it may use in each of `charging`'s periods.")
      .field("rates", &Account::rates, rates_fields(),
             "For it and those beneath it, in place of the partition's and the cluster's.")
      .field("billed", &Account::billed, flag(),
             "With `false`, neither it nor any account beneath it is charged.")
      .by_default("true");
  association_fields(record);
  return record.codec();
}

Codec<User> user_fields() {
  const auto accounts = names(database_name());
  const auto admin = choice<AdminLevel>({{"none", AdminLevel::none},
                                         {"operator", AdminLevel::is_operator},
                                         {"administrator", AdminLevel::administrator}});
  Record<User> record("user");
  record
      .field("accounts", &User::accounts, accounts,
             "Those that the user may charge, beside any that list the user among their "
             "`members`. The first is the default.")
      .field("uid", &User::uid, integer(1, largest_id), "The Unix id, which the lab then uses.")
      .field("admin", &User::admin, admin, "The user's powers in Slurm.")
      .by_default("none")
      .field(
          "associations", &User::associations, list_of(membership_fields()),
          "Values that differ by account or partition. In an account that is named here, the user "
          "has these associations and no other.")
      .shorthand(&User::accounts, accounts);
  association_fields(record);
  return record.codec();
}

Codec<Group> group_fields() {
  return Record<Group>("group")
      .field("members", &Group::members, names(login_name()),
             "Users of this file. Leave it out for a group that a directory keeps.")
      .field("description", &Group::description, prose(), "Who is in it.")
      .field("on_request", &Group::on_request, prose(),
             "Whom to ask to be added, for the guide and `explain`.")
      .field("gid", &Group::gid, integer(1, largest_id), "The Unix id, which the lab then uses.")
      .shorthand(&Group::members, names(login_name()))
      .codec();
}

}  // namespace cw::spec
