#!/bin/sh
set -eu
case $FILES in
  */etc/netplan/*)
    # netplan takes away no bond, and one that is left would keep its ports. Only those go that our
    # last file made, and that no file names now.
    for copy in $OLD_COPIES; do
      sed -n '/^  bonds:/,$ s/^    "\(.*\)":.*/\1/p' "$copy"
    done | while read -r bond; do
      [ ! -e "/sys/class/net/$bond" ] || grep -qswF "$bond" /etc/netplan/*.yaml /etc/network/interfaces ||
        ip link delete "$bond"
    done
    netplan apply
    ;;
  *.nmconnection*)
    nmcli connection reload
    for file in $FILES; do
      case $file in
        *.nmconnection) [ ! -e "$file" ] || nmcli --wait 0 connection up filename "$file" ;;
      esac
    done
    ;;
esac
