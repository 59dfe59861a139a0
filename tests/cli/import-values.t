  $ site() { printf 'ClusterName=c\nNodeName=n1\n%s\n' "$1" > slurm.conf; }
  $ import() { clusterwright import slurm slurm.conf --slurm-version 24.11 -o - "$@"; }

A value that a cluster file cannot hold is copied, and the import says so:

  $ site 'SlurmctldHost=head.'
  $ import | grep controller
  warning: 'head.' cannot be a host name; it is copied as it stands [not-imported]
    fix: use letters, digits, '-', '_' and '.', with a letter or digit at each end
  roles: {controller: head.}
  $ site ''
  $ echo 'add qos très priority=1' > accounts
  $ import --accounts accounts | grep priority
  warning: 'tr\xc3\xa8s' cannot be a name; it is copied as it stands [not-imported] (esc)
    fix: use up to 64 letters, digits, '_', '-' and '.', not starting with '-' or '.'
    "tr\xc3\xa8s": {priority: 1} (esc)

A coordinator is spelt as the user is, and keeps a spelling that no user has:

  $ cat > accounts <<'END'
  > add account lab
  > add user Ada account=lab
  > add coordinator account=lab names=ADA,Grace
  > END
  $ import --accounts accounts 2> /dev/null | grep coordinators
    lab: {coordinators: [Ada, Grace]}

A change to the users of an account reaches those alone, from whichever file they came:

  $ printf '%s\n' "Account - 'old'" "Parent - 'old'" "User - 'al'" > dump
  $ cat > accounts <<'END'
  > add account new,other
  > add user bo,cy account=new
  > add user di account=other
  > delete user cy
  > modify user where account=Old,new set share=3
  > END
  $ import --accounts dump --accounts accounts 2> /dev/null | grep -A3 '^users'
  users:
    al: {accounts: old, share: 3}
    bo: {accounts: new, share: 3}
    di: other

Text that YAML cannot hold as it stands is escaped, and bytes that are not UTF-8 are taken for Latin-1:

  $ printf 'add account a description=x\302\200y\nadd account b description=\355\240\200\n' > accounts
  $ import --accounts accounts | grep description
    a: {description: "x\u0080y"}
    b: {description: "\xed\xa0\x80"}

A line is left out whole if its name holds a password:

  $ site 'NodeSet=password=1 Nodes=n1'
  $ import | grep -c 'node_sets\|password'
  slurm.conf:3: warning: the line is named by a password, and is left out [secret-left-out]
    fix: correct it, and import again
  0
  [1]
