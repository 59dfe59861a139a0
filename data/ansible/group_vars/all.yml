---
# What is the same for every cluster. This cluster's own values are in cluster.yml.

# On the machine that runs Ansible. Secrets never enter the rendered tree.
cluster_state: "{{ lookup('ansible.builtin.env', 'HOME') }}/.local/state/clusterwright/{{ cluster_name }}"
cluster_secrets: "{{ cluster_state }}/secrets"

# Our program and plugin: those that the cluster file names for the host's CPU, or else this machine's.
cluster_program: "{{ lookup('ansible.builtin.pipe', 'command -v clusterwright || echo clusterwright') }}"
cluster_plugin_in_build: "{{ cluster_program | realpath | dirname }}/libclusterwright.so"
cluster_plugin_in_prefix: "{{ cluster_program | realpath | dirname | dirname }}/lib/clusterwright/libclusterwright.so"
cluster_plugin: "{{ cluster_plugin_in_build if cluster_plugin_in_build is exists else cluster_plugin_in_prefix }}"
cluster_build: >-
  {{ {'program': cluster_program, 'plugin': cluster_plugin} | combine(cluster_builds.get(prepare_host.stdout_lines[-1], {})) }}

# `clusterwright deploy` sets these two, since it knows what has changed.
cluster_slurm_action: restart  # Or reconfigure. Neither ends a job.
cluster_runs_accounting_script: true

# Nodes must not get a slurm.conf that the controller does not run.
cluster_controller_has_failed: "{{ cluster_controller in ansible_play_hosts_all and cluster_controller not in ansible_play_hosts }}"

# On the hosts.
cluster_roles: /var/lib/clusterwright/next/ansible/roles
cluster_files: python3 /var/lib/clusterwright/next/ansible/scripts/files.py --host {{ inventory_hostname }}
cluster_people: python3 /var/lib/clusterwright/next/ansible/scripts/people.py

# A connection that is already open would survive a change that locks everyone out.
cluster_new_connection: -o ControlMaster=no -o ControlPath=none -o ServerAliveInterval=10

cluster_host_packages: "{{ group_names | select('in', cluster_packages) | map('extract', cluster_packages) | flatten }}"
cluster_host_units:
  drivers: "{{ group_names | select('in', cluster_units.drivers) | map('extract', cluster_units.drivers) | join(' ') }}"
  network: "{{ group_names | select('in', cluster_units.network) | map('extract', cluster_units.network) | join(' ') }}"
  firewall: "{{ group_names | select('in', cluster_units.firewall) | map('extract', cluster_units.firewall) | join(' ') }}"
  time: "{{ group_names | select('in', cluster_units.time) | map('extract', cluster_units.time) | join(' ') }}"
  directory: "{{ group_names | select('in', cluster_units.directory) | map('extract', cluster_units.directory) | join(' ') }}"
  fabric: "{{ group_names | select('in', cluster_units.fabric) | map('extract', cluster_units.fabric) | join(' ') }}"
  storage: "{{ group_names | select('in', cluster_units.storage) | map('extract', cluster_units.storage) | join(' ') }}"
  database: "{{ group_names | select('in', cluster_units.database) | map('extract', cluster_units.database) | join(' ') }}"
  access: "{{ group_names | select('in', cluster_units.access) | map('extract', cluster_units.access) | join(' ') }}"
