#!/bin/sh
# in-root.sh ROOT COMMAND...: run a command in another Debian root, on this display and in this folder.
# The mounts are private and end with the command, so deleting ROOT can never reach outside it.
set -eu
# shellcheck disable=SC2016
exec unshare --mount sh -euc '
    root=$1; shift
    for shared in /dev /proc /tmp/.X11-unix "$PWD"; do
        mkdir -p "$shared" "$root$shared"
        mount --rbind "$shared" "$root$shared"
    done
    exec chroot "$root" env --chdir="$PWD" HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin "$@"
' in-root "$@"
