#include "check/expect.h"

#include "diag/suggest.h"
#include "model/host_roles.h"
#include "text/prose.h"

namespace cw::check {

const NodeClass* expect_class(Review& review, const std::string& name, const KeyPath& where) {
  const auto* nodes = review.inventory.class_named(name);
  if (nodes == nullptr) {
    review.report("dangling-name", where, "there is no node class " + text::quote(name),
                  suggest(name, names_of(review.cluster.nodes), "name one from 'nodes'"));
  }
  return nodes;
}

const Network* expect_network(Review& review, const std::string& name, const KeyPath& where) {
  const auto* network = find_named(review.cluster.networks, name);
  if (network == nullptr) {
    review.report("dangling-name", where, "there is no network " + text::quote(name),
                  suggest(name, names_of(review.cluster.networks), "add it to 'networks'"));
  }
  return network;
}

void expect_roles_or_classes(Review& review, const std::vector<std::string>& words,
                             const KeyPath& where) {
  const auto known = role_words(review.cluster);
  for (const auto& word : words) {
    if (contains(known, word)) continue;
    review.report("dangling-name", where / word,
                  text::quote(word) + " is neither a role nor a node class",
                  suggest(word, known, "use " + text::series(known, "or")));
  }
}

std::vector<std::string> all_hosts(const Cluster& cluster) {
  std::vector<std::string> hosts;
  for (const auto& placed : host_groups(cluster))
    hosts.insert(hosts.end(), placed.hosts.begin(), placed.hosts.end());
  return hosts;
}

}  // namespace cw::check
