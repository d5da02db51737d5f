#!/bin/sh
# Installs those of the named Debian packages that are missing, and shows each command first. Where it has no
# way to install, it says what is needed and succeeds, so that the build can try with what is there.
set -eu

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This step needs your system's equivalents of these Debian packages: $*"
    exit 0
fi

missing=
for package in "$@"; do
    if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
        missing="$missing $package"
    fi
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" -eq 0 ]; then
    sudo=
    export DEBIAN_FRONTEND=noninteractive
elif command -v sudo >/dev/null; then
    sudo=sudo
else
    echo "Packages are missing, and there is no sudo. As root, run: apt-get install$missing"
    exit 0
fi

show_and_run() {
    echo "+ $*"
    "$@"
}

echo "Installing missing packages (NO_INSTALL=1 skips this):$missing"
# The package lists may be absent or stale. One unreachable source need not stop the installation.
show_and_run $sudo apt-get update -qq || true
show_and_run $sudo apt-get install -y -q --no-install-recommends $missing
