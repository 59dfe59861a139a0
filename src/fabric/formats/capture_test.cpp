#include "fabric/formats/capture.h"

#include <map>
#include <set>

#include "fabric/formats/formats_testing.h"
#include "fabric/graph.h"

namespace cw::fabric {
namespace {

/// Each cabled port in words, without what some formats lack.
std::set<std::string> cabling(const Fabric& fabric) {
  const auto end = [&](PortId id) {
    const auto& node = fabric.nodes[id.node];
    return fmt::format("{} {:x} kind {} port {}", node.name,
                       node.ports[node.is_switch() ? 0 : id.port].guid, static_cast<int>(node.kind),
                       id.port);
  };
  std::set<std::string> lines;
  for (const auto& node : fabric.nodes) {
    for (const auto& port : node.ports) {
      if (!port.cabled()) continue;
      lines.insert(fmt::format("{} -> {} {}x{}", end(fabric.at(port.peer).peer), end(port.peer),
                               port.width, to_string(port.speed)));
    }
  }
  return lines;
}

std::set<std::string> cabling(const std::string& text) {
  const auto capture = read_capture(text);
  EXPECT_FALSE(capture.diagnostics.has_errors()) << said(capture.diagnostics);
  return capture.diagnostics.has_errors() ? std::set<std::string>{} : cabling(capture.fabric);
}

std::string said_of(const std::string& text) { return said(read_capture(text).diagnostics); }
std::string codes_of(const std::string& text) { return codes(read_capture(text).diagnostics); }

const std::map<std::string, CaptureFormat> recordings{
    {"small.net", CaptureFormat::ibsim},
    {"small.topo", CaptureFormat::ibnetdiscover},
    {"small.ports", CaptureFormat::ibnetdiscover_ports},
    {"small.linkinfo", CaptureFormat::iblinkinfo},
    {"small.linkinfo-l", CaptureFormat::iblinkinfo_lines},
    {"small.lst", CaptureFormat::subnet_list}};

TEST(Capture, EveryFormatGivesTheSameFabric) {
  const auto expected = cabling(recording("small.topo"));
  ASSERT_EQ(expected.size(), 16);
  EXPECT_TRUE(
      expected.contains("node3 HCA-1 100007 kind 0 port 2 -> leaf2 200001 kind 2 port 1 4xHDR"));
  EXPECT_TRUE(
      expected.contains("leaf1 200000 kind 2 port 2 -> node2 HCA-1 100004 kind 0 port 1 1xQDR"));
  for (const auto& [name, format] : recordings) {
    SCOPED_TRACE(name);
    const auto capture = read_capture(recording(name));
    EXPECT_EQ(capture.format, format);
    ASSERT_EQ(said(capture.diagnostics), "");
    EXPECT_EQ(cabling(capture.fabric), expected);

    const Graph graph(capture.fabric);
    EXPECT_EQ(graph.hosts(), 4);
    std::vector<Lid> lids;
    for (const auto& each : graph.endpoints()) lids.push_back(capture.fabric.at(each.id).lid);
    const std::vector<Lid> assigned{1, 6, 4, 7, 8, 2, 3, 5};
    EXPECT_EQ(lids, format == CaptureFormat::ibsim ? std::vector<Lid>(8) : assigned);
  }
}

TEST(Capture, TakesMappedNamesAndChassisLabels) {
  auto plain = text::replace_all(recording("small.topo"), "spine", "core");
  plain = text::replace_all(plain, "node2 HCA-1", "mapped name");
  const auto mapped = recording("small-mapped.topo");
  EXPECT_EQ(cabling(mapped), cabling(plain));
  EXPECT_EQ(cabling(text::replace_all(mapped, "[4]", "[4][ext 11]")), cabling(plain));
}

TEST(Capture, SeesThroughWhatTerminalsAndEditorsDo) {
  for (const auto& [name, format] : recordings) {
    SCOPED_TRACE(name);
    const auto text = recording(name);
    const auto expected = cabling(text);
    const auto with = [&](auto from, auto to) { return text::replace_all(text, from, to); };
    EXPECT_EQ(cabling("\xef\xbb\xbf" + with("\n", "\r\n")), expected);
    EXPECT_EQ(cabling(with("\n", "\r")), expected);
    EXPECT_EQ(cabling(with("\t", "")), expected);
    EXPECT_EQ(cabling(with(" ", "\u00a0")), expected);
    EXPECT_EQ(cabling(with("\n", "  \n\n    ")), expected);
    EXPECT_EQ(cabling(with("leaf", "\x1b[01;31m\x1b[Kleaf\x1b[m\x1b[K")), expected);
    EXPECT_EQ(cabling(text.substr(0, text.find_last_not_of('\n') + 1)), expected);
    EXPECT_EQ(cabling("Script started on 2026-03-02\n[1]+  Done  sleep 1\n"
                      "\x1b]0;root@sm:~\a\x1b[?2004h[root@sm ~]# capture\r\n\x1b[?2004l\r" +
                      with("\n", "\r\r\n") + "[12:00:01] root@sm # exit\r\nScript done\n"),
              expected);
  }
}

TEST(Capture, SeesPastTheMarginsOfPdshAndMail) {
  for (const auto& [name, format] : recordings) {
    SCOPED_TRACE(name);
    const auto text = recording(name);
    const auto with = [&](const std::string& margin) {
      return fmt::format("{}{}\n", margin, text::replace_all(text, "\n", "\n" + margin));
    };
    for (const char* margin : {"sm1.example.org: ", "> ", "> > ", ">>"})
      EXPECT_EQ(cabling("Here it is: the fabric\n" + with(margin)), cabling(text)) << margin;
    EXPECT_EQ(codes_of(with("sm1: ") + with("sm10: ")), "several-captures");
  }
}

TEST(Capture, KeepsAwkwardNames) {
  for (const auto& [name, format] : recordings) {
    if (format == CaptureFormat::ibsim) continue;
    const auto capture =
        read_capture(text::replace_all(recording(name), "spine", "a \"b\" #1: lid 9 (c) [2] {}"));
    ASSERT_EQ(said(capture.diagnostics), "") << name;
    EXPECT_EQ(std::ranges::count(capture.fabric.nodes, "a \"b\" #1: lid 9 (c) [2] {}", &Node::name),
              1)
        << name;
  }
}

TEST(Capture, ReadsTheLastOfSeveral) {
  for (const auto& [name, format] : recordings) {
    if (format == CaptureFormat::ibsim) continue;
    SCOPED_TRACE(name);
    const auto earlier = recording(name);
    const auto later = text::replace_all(earlier, "Mellanox Technologies", "Renamed");
    EXPECT_EQ(codes_of(fmt::format("{}$ again\n{}", earlier, later)), "several-captures");
    EXPECT_EQ(cabling(fmt::format("{0}{0}$ again\n{1}", earlier, later)), cabling(later));
    EXPECT_EQ(codes_of(earlier + earlier.substr(0, earlier.size() / 2)),
              "truncated-capture several-captures");
  }
  EXPECT_EQ(said_of(recording("small.ports") + recording("small.topo")),
            "32 several-captures: a capture in another format starts here; only that of "
            "ibnetdiscover -p was read");
}

TEST(Capture, IsNeverTakenForWholeWhenCutAtAnyByte) {
  for (const auto& [name, format] : recordings) {
    const auto text = recording(name);
    const auto whole = cabling(text);
    const auto last_line = text.rfind('\n', text.find_last_not_of('\n'));
    bool recognised = false;
    for (std::size_t size = 0; size < text.size(); ++size) {
      const auto capture = read_capture(text.substr(0, size));
      const auto found = codes(capture.diagnostics);
      recognised |= capture.format != CaptureFormat::unknown;
      if (found == "truncated-capture" || (!recognised && found == "unknown-format")) continue;
      // Until its first cable, a file is a whole one of a useless fabric.
      if (capture.fabric.nodes.size() == 1 && found.starts_with("no-switch")) continue;
      ASSERT_EQ(found, "") << name << " cut at " << size;
      ASSERT_GT(size, last_line) << name;
      ASSERT_EQ(cabling(capture.fabric), whole) << name << " cut at " << size;
    }
  }
}

TEST(Capture, SaysWhereItWasCut) {
  const auto text = recording("small.topo");
  EXPECT_EQ(said_of(text.substr(0, text.find("caguid=0x100003"))),
            "47 truncated-capture: the capture ends here without describing port 2 of 'node1 "
            "HCA-1', which line "
            "12 cables to port 3 of 'leaf2' (0x0000000000200001); 2 nodes are missing");
  EXPECT_EQ(said_of(text.substr(0, text.find("4xHDR") + 3)),
            "11 truncated-capture: the capture stops in the middle of this line");
  EXPECT_EQ(said_of(text.substr(text.find("[3]"))),
            "1 truncated-capture: the capture starts in the middle of a node's record");
}

TEST(Capture, FindsALinkWithOneEndInEveryFormat) {
  for (const auto& [name, format] : recordings) {
    // The first line on a cable of the spine's.
    auto lines = text::split(recording(name), '\n');
    const auto lost = std::ranges::find_if(lines, [](const std::string& line) {
      return line.find("spine") != std::string::npos && line.find("Switch") == std::string::npos &&
             line[0] != '#';
    });
    ASSERT_NE(lost, lines.end());
    lines.erase(lost);
    EXPECT_EQ(codes_of(text::join(lines, "\n")), "one-sided-link") << name;
  }
}

TEST(Capture, NamesBothEndsOfABadLink) {
  const auto text = recording("small.net");
  EXPECT_EQ(said_of(edited(text, "[4]\t\"spine\"[1]", "#")),
            "28 one-sided-link: port 1 of 'spine' (0x0000000000200002) leads to port 4 of 'leaf1' "
            "(0x0000000000200000), which has no cable (line 15)");
  EXPECT_EQ(
      said_of(edited(text, "\"spine\"[1]", "\"spine\"[2]")),
      "18 ends-disagree: port 4 of 'leaf1' (0x0000000000200000) leads to port 2 of 'spine' "
      "(0x0000000000200002), but line 29 cables that to port 5 of 'leaf1' (0x0000000000200000)");
  EXPECT_EQ(codes_of(edited(text, "\"spine\"[1]", "\"spine\"[9]")), "ends-disagree");
  EXPECT_EQ(codes_of(edited(text, "\"spine\"[1]", "\"leaf1\"[4]")), "ends-disagree");
  EXPECT_EQ(codes_of(edited(text, "\"spine\"[1]", "\"spine\"[0]")), "ends-disagree");
}

TEST(Capture, FindsDuplicates) {
  const auto text = recording("small.topo");
  EXPECT_EQ(said_of(text::replace_all(text, "100004", "100007")),
            "54 duplicate-guid: 'node2 HCA-1' has the port GUID 0x0000000000100007, as has 'node3 "
            "HCA-1' on line 47");
  EXPECT_EQ(codes_of(edited(text, "switchguid=0x200002", "switchguid=0x200001")), "duplicate-guid");
  EXPECT_EQ(said_of(edited(text, "lid 6 lmc", "lid 5 lmc")),
            "54 duplicate-lid: 'node2 HCA-1' has the LID 5, as has 'spine' on line 20");
  EXPECT_EQ(said_of(recording("small.net") + "Hca 1 \"spine\"\n"),
            "31 duplicate-node: line 27 has a node named 'spine' already");
  for (const auto& [name, format] : recordings) {
    if (format == CaptureFormat::ibsim) continue;
    EXPECT_EQ(codes_of(text::replace_all(recording(name), "200002", "200000")), "duplicate-guid")
        << name;
  }
}

TEST(Capture, AnAdapterDoesNotJoinTwoParts) {
  const auto text = edited(recording("small.net"), "[4]\t\"spine\"[3]", "#");
  EXPECT_EQ(said_of(edited(text, "[3]\t\"leaf2\"[4]", "#")),
            "21 split-fabric: 'leaf2' (0x0000000000200001) is in a part with 1 switch and 2 hosts, "
            "cut off "
            "from the 2 switches and 2 hosts around 'leaf1' (0x0000000000200000)");
  const std::string back_to_back = "Hca 1 \"a\"\n[1] \"b\"[1]\n\nHca 1 \"b\"\n[1] \"a\"[1]\n";
  EXPECT_EQ(codes_of(back_to_back), "no-switch");
  EXPECT_EQ(codes_of(recording("small.net") + back_to_back), "split-fabric");
  EXPECT_EQ(codes_of(recording("small.net") + "Switch 8 \"spare\"\n"), "uncabled-node");
}

TEST(Capture, RefusesLinesThatMakeNoSense) {
  const auto text = recording("small.net");
  EXPECT_EQ(said_of(edited(text, "[5]", "[7]")),
            "19 unreadable-line: 'leaf1' has no port 7: line 15 gives it 6 ports");
  EXPECT_EQ(said_of(edited(text, "[5]", "[4]")),
            "19 unreadable-line: port 4 of 'leaf1' is on line 18 already");
  EXPECT_EQ(said_of(edited(text, "\"spine\"[1]", "\"spibwarn: timeout")),
            "18 unreadable-line: this is no whole line of ibsim");
  EXPECT_EQ(codes_of(text + "include \"more.net\"\n"), "unreadable-line");
}

TEST(Capture, SaysWhatAFileIsInstead) {
  EXPECT_EQ(said_of(""), "1 unknown-format: the file is empty");
  EXPECT_EQ(said_of(recording("small.fts")),
            "1 unknown-format: the file holds forwarding tables, and no cables");
  EXPECT_EQ(said_of(std::string("\xff\xfeS\0w\0", 6)),
            "1 unknown-format: the file is not plain text");
}

TEST(Capture, RefusesWhatIsPastTheLimits) {
  EXPECT_EQ(said_of("Switch 255 \"big\"\n"), "1 fabric-too-large: 'big' has 255 ports");
  std::string text;
  for (int node = 0; node < most_lids + 9; ++node) text += fmt::format("Hca 1 \"{}\"\n", node);
  EXPECT_EQ(said_of(text),
            "49152 fabric-too-large: here the fabric passes 49,151 nodes or 2,000,000 ports");
}

TEST(Capture, TellsNodesApartBeforeTheyHaveLids) {
  const auto adapter = [](int guid, int port) {
    return fmt::format(
        "CA: hca:\n 0x{} 65535 1[ ] ==( 4X 2.5 Gbps Initialize/ LinkUp)==> 0 {}[ ] \"sw\" ( )\n",
        guid, port);
  };
  const auto chip = [](int guid, int port) {
    return fmt::format(
        "Switch: 0x{} sw:\n 0 {}[ ] ==( 4X 2.5 Gbps Initialize/ LinkUp)==> 65535 1[ ] \"hca\" ( "
        ")\n",
        guid, port);
  };
  const auto text = adapter(11, 2) + adapter(12, 1) + chip(20, 1) + chip(20, 2);
  EXPECT_TRUE(cabling(text).contains("sw 20 kind 2 port 2 -> hca 11 kind 0 port 1 4xSDR"));
  EXPECT_EQ(codes_of(text + adapter(13, 1) + chip(21, 1)), "ambiguous-link");
  EXPECT_EQ(codes_of(text + " 0 3[ ] ==( 4X 2.5 Gbps Active/ LinkUp)==>  \"Port not available\"\n"),
            "incomplete-discovery");
}

TEST(Capture, CountsGuidsAndRatesAsIbsimDoes) {
  EXPECT_EQ(cabling("width=1\nhcaguids=0x500\nHca 2 \"a\"\n[2] \"s\"[2] s=7\n\n"
                    "hcaguids+0x10\nHca 1 \"b\"\n[1] \"s\"\tw=19 e=3\n\n"
                    "Switch 2 \"s\"\n[1] \"b\"[1] w=2 e=1\n[2] \"a\"[2] s=3\n"),
            (std::set<std::string>{"a 502 kind 0 port 2 -> s 200000 kind 2 port 2 1xDDR",
                                   "b 511 kind 0 port 1 -> s 200000 kind 2 port 1 4xFDR",
                                   "s 200000 kind 2 port 1 -> b 511 kind 0 port 1 4xFDR",
                                   "s 200000 kind 2 port 2 -> a 502 kind 0 port 2 1xDDR"}));
}

/// The columns of EXPECTED.tsv.
std::vector<std::string> counts_of(const Fabric& fabric) {
  int switches = 0;
  int aggregation = 0;
  int multi_linked = 0;
  int ends = 0;
  int switch_ends = 0;
  for (const auto& node : fabric.nodes) {
    switches += node.is_switch() ? 1 : 0;
    aggregation += node.kind == NodeKind::aggregation ? 1 : 0;
    multi_linked +=
        !node.is_switch() && std::ranges::count_if(node.ports, &Port::cabled) > 1 ? 1 : 0;
    for (const auto& port : node.ports) {
      ends += port.cabled() ? 1 : 0;
      switch_ends +=
          port.cabled() && node.is_switch() && fabric.nodes[port.peer.node].is_switch() ? 1 : 0;
    }
  }
  const int adapters = static_cast<int>(fabric.nodes.size()) - switches;
  return text::words(fmt::format("{} {} {} {} {} {} {}", switches, adapters, aggregation,
                                 adapters - aggregation, multi_linked, ends / 2, switch_ends / 2));
}

TEST(RealFabrics, HaveTheExpectedCounts) {
  if (!os::exists(real_fabrics)) GTEST_SKIP() << "../shared is not here";
  const auto rows = text::words(os::read_file(real_fabrics + "EXPECTED.tsv").value(), "\n");
  ASSERT_GT(rows.size(), 8);
  for (const auto& row : std::span(rows).subspan(1)) {
    const auto fields = text::split(row, '\t');
    const auto capture = read_capture(os::read_file(real_fabrics + fields[0]).value());
    ASSERT_EQ(codes(capture.diagnostics),
              fields[0].starts_with("edr") ? "incomplete-discovery" : "")
        << fields[0] << said(capture.diagnostics);
    EXPECT_EQ(counts_of(capture.fabric), std::vector(fields.begin() + 1, fields.begin() + 8))
        << fields[0];
  }
}

TEST(RealFabrics, ShowTheirAggregationNodesUnderAnyName) {
  if (!os::exists(real_fabrics)) GTEST_SKIP() << "../shared is not here";
  for (const auto* name : {"ndr-dgx-2025.topo", "hdr-selene-compute-2021.topo"}) {
    const auto text = os::read_file(real_fabrics + name).value();
    EXPECT_EQ(counts_of(read_capture(text::replace_all(text, "Aggregation Node", "sharp")).fabric),
              counts_of(read_capture(text).fabric));
  }
}

TEST(RealFabrics, AreTheSameThroughIblinkinfo) {
  if (!os::exists(real_fabrics)) GTEST_SKIP() << "../shared is not here";
  const auto read = [](const char* name) {
    return cabling(os::read_file(real_fabrics + name).value());
  };
  const auto expected = read("fdr10-qdr-2014.topo");
  EXPECT_EQ(read("simulated/fdr10-qdr-2014.iblinkinfo"), expected);
  EXPECT_EQ(read("simulated/fdr10-qdr-2014.iblinkinfo-l"), expected);
}

}  // namespace
}  // namespace cw::fabric
