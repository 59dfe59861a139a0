#include "deploy/builds.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include "spec/spec_testing.h"

namespace cw::deploy {
namespace {

TEST(OwnPlugin, IsBesideTheProgramOrUnderItsPrefix) {
  const auto cluster = spec::cluster_from(R"(
nodes: {cpu: {hosts: n1, cpu: {cores: 8}, memory: 8 GiB}}
partitions: {p: {nodes: cpu, max_time: 2d}}
)");
  const os::Path top = testing::TempDir() + "builds-" + std::to_string(getpid());
  const auto plugin_of = [&](const char* program) {
    return Builds::read(cluster, top / program).own.plugin;
  };
  for (const auto* plugin : {"build/libclusterwright.so", "lib/clusterwright/libclusterwright.so"})
    ASSERT_TRUE(os::create_file(top / plugin, ""));

  EXPECT_EQ(plugin_of("build/clusterwright").path, top / "build/libclusterwright.so");
  EXPECT_EQ(plugin_of("bin/clusterwright").path, top / "lib/clusterwright/libclusterwright.so");
  EXPECT_EQ(plugin_of("bare/clusterwright").fault,
            "there is no " + (top / "bare/libclusterwright.so").string() +
                ", which is built only where the packages libopensm-dev and libibumad-dev are "
                "installed");
  std::filesystem::remove_all(top);
}

}  // namespace
}  // namespace cw::deploy
