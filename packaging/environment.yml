# All that a build needs, from conda-forge, for someone without root. See docs/install.md.
name: clusterwright-build
channels: [conda-forge]
dependencies:
  - cli11
  - cmake
  - cmark-gfm
  - cpp-expected
  - fmt=9
  - gxx=12
  - libmd
  - ninja
  - nlohmann_json
  - yaml
  - zlib
