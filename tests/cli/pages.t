Chromium opens the reports and guides of the five sites, of a cluster whose every text is markup, and of
5,000 nodes with results. It meets no console error, broken link or request to a network.

  $ root=$TESTDIR/../..
  $ for spec in "$root"/examples/*.yaml "$root/tests/clusters/awkward-text.yaml"; do
  >   clusterwright deliver "$spec" -o "$(basename "$spec" .yaml)" --no-lab &> /dev/null || echo "$spec fails"
  > done
  $ odd='awkward-results/<img src=x onerror=mark()> #?%' && mkdir -p "$odd"
  $ cp "$root/tests/benchmarks/osu_latency.out" "$odd/osu-n1-n2.log"
  $ clusterwright report awkward-text --add awkward-results &> /dev/null

  $ clusterwright deliver "$root/tests/pages/large.yaml" -o large --no-lab &> /dev/null
  $ mkdir -p results/{inventory,hpl,stream,latency,bandwidth}
  $ (cd "$root" && awk -v nodes=5000 -v slow_node=77 -v slow_link=4242 -v to="$OLDPWD/results" -f bench/accept_results.awk)
  $ clusterwright report large --add results 2> /dev/null | tail -1
  Rejected. 4 of the hardware's 14 criteria and 3 lines of the checklist failed.
  $ grep -o '<b>Failing.*' large/index.html
  <b>Failing:</b> n[77,4242].</figcaption>

  $ ls */index.html */queue/index.html */guide/html/*.html | tee pages | wc -l | awk '{ print ($1 > 90) }'
  1
  $ "$root/tests/pages/browse.py" $(< pages)

The printed report has the verdict on its first page, and text stays text there:

  $ mkdir kept && "$root/tests/pages/browse.py" --keep kept awkward-text/index.html
  $ pdftotext -l 1 kept/awkward-text-index.pdf - | grep -E '^(</title>|Rejected|Not yet)'
  </title><script>mark()</script>: #1
  Not yet accepted

Each of those faults would be found:

  $ cat > bad.html <<'HTML'
  > <a href="absent.html">a</a> <a href="#absent">b</a> <script>mark()</script>
  > <link rel="stylesheet" href="http://absent.invalid/c.css">
  > <svg width="20"><text y="20">too long</text></svg> <p style="width: 3000px">d</p>
  > HTML
  $ "$root/tests/pages/browse.py" bad.html | sed "s#file://$PWD##" | sort
  bad.html: a broken link: /absent.html
  bad.html: a broken link: /bad.html#absent
  bad.html: a label leaves its chart: too long
  bad.html: console: Failed to load resource: net::ERR_NAME_NOT_RESOLVED
  bad.html: console: text has become script
  bad.html: it asks for http://absent.invalid/c.css
  bad.html: it is wider than the window
  bad.html: text has become markup: <script>mark()</script>
