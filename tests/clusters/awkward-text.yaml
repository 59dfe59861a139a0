# Text that would be markup, script or YAML if it were not kept as text.
format: 1
name: awkward
description: &text "<script>mark()</script> *a* [b](javascript:mark()) `c` | {{d}} &amp; \"e\": #f"
roles:
  login: {hosts: login, description: *text}
  storage: {hosts: store, description: *text}
networks:
  net: {type: ethernet, description: *text}
nodes:
  n_1_:
    hosts: n[1-2]
    description: *text
    cpu: {model: "<img src=x onerror=mark()>", cores: 4}
    memory: 8 GiB
    gpus: {count: 2, model: "</svg><script>mark()</script>", type: odd}
partitions:
  _p_: {nodes: all, description: *text}
guide:
  title: "</title><script>mark()</script>: #1"
  support_details: *text
  account: |
    # Our **own** heading

    <script>mark()</script>

    <img src=x onerror=mark()> [b](javascript:mark()) [c](&#106;avascript:mark()) <javascript:mark()>

    - an item

          <script>mark()</script>

    > ```
    > <script>mark()</script>
    > ```

    ```"><script>mark()</script>
    <script>mark()</script>
    ```
