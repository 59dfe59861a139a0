#pragma once

#include "import/database.h"
#include "import/site.h"
#include "model/cluster.h"

/// From Slurm's words to the model, a subject at a time and in this order. Each takes only what
/// our rendering gives back as it stood.
namespace cw::import {

/// What a file holds that says `slurm.defaults: slurm` and nothing else.
Cluster blank_cluster();

/// The name, the controllers and the queue's policy; and the settings of the whole cluster.
void lift_general(const Site& site, Cluster& cluster, Notes& notes);

/// Gathers equal nodes into classes, each with its lines of gres.conf.
void lift_nodes(const Site& site, Cluster& cluster, Notes& notes);

/// Names each class for its hosts and, among classes that would share a name, for what sets it
/// apart.
void name_classes(Cluster& cluster);

/// The node sets and partitions.
void lift_partitions(const Site& site, Cluster& cluster, Notes& notes);

/// The QOS, accounts and users.
void lift_people(const Database& database, Cluster& cluster, Notes& notes);

/// Declares the QOS, accounts and groups that the site names and the input does not describe.
void declare_undescribed(const Database& database, Cluster& cluster, Notes& notes);

/// Restates tiers and Preempt lists as `preempted_by`, and a partition's own QOS as its `limits`.
void lift_intent(Cluster& cluster);

/// What slurmdbd.conf has beyond what we would write.
void lift_database_settings(const Site& site, Cluster& cluster);

struct ClusterText {
  std::string text;
  std::size_t values = 0;
};

/// The cluster file for an imported cluster.
ClusterText cluster_text(const Cluster& cluster);

}  // namespace cw::import
