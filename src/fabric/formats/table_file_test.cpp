#include "fabric/formats/table_file.h"

#include "fabric/formats/capture.h"
#include "fabric/formats/formats_testing.h"
#include "fabric/formats/path_sl.h"
#include "fabric/verify.h"

namespace cw::fabric {
namespace {

const auto dumps = {"small.fts", "small.ibroute-n", "small.lfts", "small.fdbs"};

struct Subnet {
  Fabric fabric;
  Graph graph{fabric};

  explicit Subnet(const std::string& capture) : fabric(read_capture(capture).fabric) {}

  [[nodiscard]] TableFile read(const std::string& text) const {
    return read_tables(fabric, graph, source_of(text));
  }
  [[nodiscard]] Tables tables(const std::string& text) const {
    auto file = read(text);
    EXPECT_EQ(said(file.diagnostics), "");
    return file.tables.value_or(Tables{});
  }
  [[nodiscard]] PathSlFile read_sls(const std::string& text) const {
    return read_path_sls(fabric, graph, read("").lids, source_of(text));
  }

  [[nodiscard]] std::string table_file(const Tables& tables) const {
    std::string text;
    EXPECT_TRUE(write_tables(fabric, graph, tables, into(text), "a\nb.sl"));
    return text;
  }
  [[nodiscard]] std::string sl_file(const Tables& tables) const {
    std::string text;
    EXPECT_TRUE(write_path_sls(fabric, graph, tables, into(text)));
    return text;
  }

  static Sink into(std::string& text) {
    return [&text](std::string_view piece) {
      text += piece;
      return Result<>();
    };
  }
};

class TableFiles : public testing::Test {
 protected:
  // Endpoints 0 and 1 are the hosts of switch 0, leaf1; 2 and 3 those of switch 1, leaf2.
  const Subnet live{recording("small.topo")};
  const Subnet designed{recording("small.net")};
  const Tables minhop = live.tables(recording("small.fts"));

  [[nodiscard]] Tables on_two_lanes() const {
    auto tables = minhop;
    tables.lanes = Grid(4, 3, 1);
    tables.lanes[3][0] = 1 << 5;
    return tables;
  }
};

TEST_F(TableFiles, EveryDumpGivesTheSameTables) {
  std::vector<int> leaf1(8);
  for (int endpoint = 0; endpoint < 8; ++endpoint) leaf1[endpoint] = minhop.ports[endpoint][0];
  EXPECT_EQ(leaf1, (std::vector{1, 2, 5, 4, 4, 0, 5, 5}));
  for (const auto* name : dumps) {
    const auto text = recording(name);
    EXPECT_EQ(live.tables(text), minhop) << name;
    EXPECT_EQ(live.tables("\xef\xbb\xbf" + text::replace_all(text, "\n", "\r\n  ")), minhop)
        << name;
    EXPECT_EQ(live.tables(text::replace_all(text, "\n", "\r")), minhop) << name;
    EXPECT_EQ(live.tables(text::replace_all(text, " 00", " ")), minhop) << name;
    EXPECT_EQ(live.tables("$ dump\r\n\x1b[?2004l\r" +
                          text::replace_all(text, "0x0004", "\x1b[1m0x0004\x1b[m")),
              minhop)
        << name;
    EXPECT_EQ(Subnet(recording("small.linkinfo-l")).tables(text), minhop) << name;
  }
}

TEST_F(TableFiles, PiecesMayEndAnywhere) {
  const auto text = recording("small.lfts");
  for (std::size_t size = 1; size < 100; ++size) {
    std::string_view rest = text;
    std::string piece;
    const auto file = read_tables(live.fabric, live.graph, [&]() -> std::string_view {
      piece = rest.substr(0, size);
      rest.remove_prefix(piece.size());
      return piece;
    });
    ASSERT_EQ(file.tables, minhop) << size;
  }
}

TEST_F(TableFiles, AGuidCountsForMoreThanALid) {
  const auto renumbered = text::replace_all(recording("small.lfts"), "0x0006 ", "0x0003 ");
  EXPECT_EQ(live.tables(renumbered), minhop);
  EXPECT_EQ(designed.tables(recording("small.lfts")), minhop);
  EXPECT_EQ(designed.read(recording("small.lfts")).lids, live.read("").lids);
  EXPECT_EQ(said(designed.read(recording("small.fdbs")).diagnostics),
            "3 no-lids: the tables name destinations by LID alone, and the topology has no LIDs");
}

TEST_F(TableFiles, ATableMayLackOrAddARow) {
  for (const auto* name : dumps) {
    auto expected = minhop;
    expected.ports[1][2] = no_port;
    auto lines = text::split(recording(name), '\n');
    const auto spine = std::ranges::find_if(lines, [](const std::string& line) {
      return !line.starts_with("0x") && line.find("200002") != std::string::npos;
    });
    lines.erase(
        std::find_if(spine, lines.end(), [](auto& line) { return line.starts_with("0x0006"); }));
    EXPECT_EQ(live.tables(text::join(lines, "\n")), expected) << name;
  }
  const auto unreachable = edited(recording("small.fdbs"), "002  : 01   : yes", "UNREACHABLE");
  EXPECT_EQ(live.tables(unreachable).ports[1][0], no_port);
}

TEST_F(TableFiles, IsNeverTakenForWholeWhenCutAtAnyByte) {
  std::vector<std::string> texts{live.table_file(minhop)};
  for (const auto* name : dumps) texts.push_back(recording(name));
  for (const auto& text : texts) {
    bool recognised = false;
    for (std::size_t size = 0; size < text.size(); ++size) {
      const auto file = live.read(text.substr(0, size));
      const auto found = codes(file.diagnostics);
      recognised |= found != "unknown-format";
      if (!recognised || found == "truncated-tables" || found == "missing-table") continue;
      ASSERT_EQ(found, "") << text.substr(0, size);
      ASSERT_EQ(file.tables, minhop) << text.substr(0, size);
    }
  }
}

TEST_F(TableFiles, SaysWhatIsWrongWithAFile) {
  const auto text = recording("small.lfts");
  const auto said_of = [&](const std::string& file) { return said(live.read(file).diagnostics); };
  EXPECT_EQ(said_of(recording("small.topo")),
            "1 unknown-format: no line of the file starts a switch's forwarding table");
  EXPECT_EQ(
      said_of(text::replace_all(text, " guid 0x0", " guid 0x7")),
      "1 foreign-tables: these tables are another fabric's: the topology lacks 3 of the file's "
      "switches, such as 0x7000000000200000");
  EXPECT_EQ(codes(live.read(text::replace_all(text, "Adapter portguid 0x0", "Adapter portguid 0x7"))
                      .diagnostics),
            "foreign-tables");
  EXPECT_EQ(said_of(text::replace_all(text, "100004", "100044")),
            "7 stale-entries: the topology lacks 1 of the file's destinations, such as "
            "0x0000000000100044");
  EXPECT_EQ(said_of(text.substr(0, text.rfind("Unicast"))),
            "20 missing-table: the file ends without a table for 'spine' (0x0000000000200002); it "
            "may be cut short");
  EXPECT_EQ(codes(live.read(edited(text, "0x0003 005", "0x0003 256")).diagnostics),
            "unreadable-line");
  EXPECT_EQ(codes(live.read(edited(text, "0x0003 000", "0x0003 00x")).diagnostics),
            "unreadable-line");

  const auto twice = live.read(edited(text, "0x0003 005", "0x0003 004") + text);
  EXPECT_EQ(codes(twice.diagnostics), "several-captures");
  EXPECT_EQ(twice.tables, minhop);
}

TEST_F(TableFiles, FollowsOnlyAPortsFirstLid) {
  const auto file = live.read(
      edited(recording("small.lfts"), "8 lids", "0x0009 005 # portguid 0x100009\n8 lids"));
  EXPECT_EQ(codes(file.diagnostics), "further-lids");
  EXPECT_EQ(file.tables, minhop);
}

TEST_F(TableFiles, OursNamesPortsAndNoLids) {
  auto tables = minhop;
  tables.ports[1][0] = no_port;
  tables.ports[2][0] = 254;
  const auto text = live.table_file(tables);
  const auto lines = text::split(text, '\n');
  EXPECT_EQ(std::vector(lines.begin() + 2, lines.begin() + 7),
            (std::vector<std::string>{"# 'leaf1'", "Unicast lids guid 0x0000000000200000",
                                      "0x0000 001 # portguid 0x0000000000100001",
                                      "#x0000 255 # portguid 0x0000000000100004",
                                      "0x0000 254 # portguid 0x0000000000100002"}));
  EXPECT_EQ(designed.table_file(tables), text);
  EXPECT_EQ(designed.tables(text), tables);
  EXPECT_FALSE(designed.read(text).needs_path_sls);
}

TEST_F(TableFiles, OursRoutesEveryLidOfAPort) {
  const Subnet subnet(edited(recording("small.topo"), "lid 8 lmc 0", "lid 8 lmc 1"));
  const auto text = subnet.table_file(minhop);
  EXPECT_NE(text.find("200000\n0x0001 004 # portguid 0x0000000000100009\n0x0000 001 "),
            std::string::npos);
  EXPECT_EQ(subnet.tables(text), minhop);
  EXPECT_EQ(subnet.read(text).lids, subnet.read("").lids);
}

TEST_F(TableFiles, OursKeepsNamesInTheirComments) {
  auto subnet = live;
  subnet.fabric.nodes[0].name = "x\nUnicast lids guid 0x200000\n" + std::string(2000, '\1');
  const auto text = subnet.table_file(minhop);
  EXPECT_EQ(subnet.tables(text), minhop);
  for (const auto& line : text::split(text, '\n')) EXPECT_LT(line.size(), 1022);
}

TEST_F(TableFiles, OursWarnsOfLanesOnItsFirstLine) {
  const auto text = live.table_file(on_two_lanes());
  EXPECT_TRUE(text.starts_with(
      "# WARNING: these tables are free of credit loops only with the path SLs in 'a\\nb.sl'"));
  EXPECT_TRUE(live.read(text).needs_path_sls);
}

TEST_F(TableFiles, WritingStopsAtTheFirstFailure) {
  int calls = 0;
  const Sink full = [&](std::string_view) { return ++calls < 3 ? Result<>() : failure("full"); };
  EXPECT_FALSE(write_tables(live.fabric, live.graph, minhop, full));
  EXPECT_EQ(calls, 3);
}

TEST_F(TableFiles, PathSlsReadBackWithOrWithoutLids) {
  const auto tables = on_two_lanes();
  EXPECT_NE(live.sl_file(tables).find("Channel Adapter 0x0000000000100004, base LID 6\n"
                                      "0x0001 : 0\n0x0006 : 0\n0x0004 : 0\n0x0007 : 5\n"),
            std::string::npos);
  for (const auto* writer : {&live, &designed}) {
    for (const auto* reader : {&live, &designed}) {
      const auto file = reader->read_sls(writer->sl_file(tables));
      EXPECT_EQ(said(file.diagnostics), "");
      EXPECT_EQ(file.lanes, tables.lanes);
    }
  }
}

TEST_F(TableFiles, PathSlsByNodeCoverAllItsPorts) {
  const auto file = live.read_sls("0x100000 7 2\n0x100003 7 3\n0x100005 6 1\n0x200002 6 7\n");
  ASSERT_TRUE(file.lanes);
  EXPECT_EQ((*file.lanes)[3][0], 1 << 2 | 1 << 3);
  EXPECT_EQ((*file.lanes)[1][1], 1 << 1 | 1 << 0);
  EXPECT_EQ(
      said(file.diagnostics),
      "4 missing-path-sl: the file ends without an SL for 5 paths between hosts; SL 0 was assumed");
}

TEST_F(TableFiles, SaysWhatIsWrongWithPathSls) {
  const auto codes_of = [&](const std::string& text) {
    return codes(live.read_sls(text).diagnostics);
  };
  EXPECT_EQ(codes_of("0x100000 7 2\n0x100003 7"), "truncated-tables");
  EXPECT_EQ(codes_of("0x100000 7 2\n0x100003 7 8\n"), "unreadable-line");
  EXPECT_EQ(codes_of("0x700000 7 2\n"), "foreign-tables");
  EXPECT_EQ(codes_of(recording("small.net")), "unknown-format");
  EXPECT_EQ(codes_of(recording("small.fdbs")), "unknown-format");
  EXPECT_EQ(codes(designed.read_sls("0x100000 7 2\n").diagnostics), "no-lids");
}

TEST(RealTables, CarryAllTrafficBetweenHosts) {
  if (!os::exists(real_fabrics)) GTEST_SKIP() << "../shared is not here";
  for (const std::string name : {"qdr-avakas", "mixed-plafrim"}) {
    const Subnet subnet(os::read_file(real_fabrics + name + ".ports").value());
    const auto file = subnet.read(os::read_file(real_fabrics + name + ".lfts").value());
    ASSERT_EQ(said(file.diagnostics), "") << name;
    const auto verdict = verify(subnet.fabric, subnet.graph, *file.tables);
    EXPECT_EQ(verdict.unreachable_hosts, 0) << name;
    EXPECT_TRUE(verdict.credit_loop.empty()) << name;
  }
}

}  // namespace
}  // namespace cw::fabric
