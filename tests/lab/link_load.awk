# Usage: awk -f link_load.awk opensm-subnet.lst opensm-lfts.dump
#
# Prints the most routes between hosts that cross one link between switches, or "lost". It shares
# nothing with the code whose tables it judges.

function field(text, key) {
  match(text, key ":[0-9A-Fa-f]+")
  return tolower(substr(text, RSTART + length(key) + 1, RLENGTH - length(key) - 1))
}

function decimal(hex) { return 16 * index("123456789abcdef", substr(hex, 1, 1)) + index("123456789abcdef", substr(hex, 2, 1)) }

/^\{ SW/ {
  split($0, ends, / \} \{ /)
  link = field(ends[1], "NodeGUID") SUBSEP decimal(field(ends[1], "PN"))
  if (ends[2] ~ /^SW/) {
    leads_to[link] = field(ends[2], "NodeGUID")
  } else if (ends[2] !~ /Aggregation Node/) {
    hosts_on[field(ends[1], "NodeGUID")]++
    last_link["0x" field(ends[2], "LID")] = link
  }
}

/^Unicast lids/ { guid = substr($9, 3) }
$1 in last_link { port[guid, $1] = $2 + 0 }

END {
  for (lid in last_link) {
    for (source in hosts_on) {
      link = source SUBSEP port[source, lid]
      for (hops = 0; link in leads_to && hops < 64; hops++) {
        load[link] += hosts_on[source]
        link = leads_to[link] SUBSEP port[leads_to[link], lid]
      }
      if (link != last_link[lid]) lost = 1
    }
  }
  for (link in load) if (load[link] > most) most = load[link]
  print lost ? "lost" : most + 0
}
