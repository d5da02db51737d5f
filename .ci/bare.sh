#!/bin/sh
# bare.sh FOLDER: in a new Debian root, a fresh clone without the outside data passes its tests, runs the gallery and
# makes a package. In a second root, that package alone runs the gallery, the command and a game from outside.
set -eu
cd "$(dirname "$0")/.."
folder=$1
suite=$(. /etc/os-release && echo "$VERSION_CODENAME")

# The mount ends with the command, so deleting the root is safe.
inside() {
    unshare --mount --mount-proc="$folder/$1/proc" chroot "$folder/$1" \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive sh -euxc "$2"
}

rm -rf "$folder"
mkdir -p "$folder"
debootstrap --variant=minbase "$suite" "$folder/builder"
cp -a "$folder/builder" "$folder/player"

git clone --quiet . "$folder/builder/root/retroraster"
inside builder '
    cd /root/retroraster
    sh cmake/install-packages.sh make
    make run
    test -s build/gallery.png
    make test
    make package'

cp -r "$folder"/builder/root/retroraster/build/*.deb .ci/embedding "$folder/player/root"
inside player '
    cd /root
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends ./*.deb g++ cmake make doctest-dev
    retroraster-gallery cavern --frames 2 --out cavern.png --record cavern.dff
    retroraster replay cavern.dff --out frames
    retroraster diff cavern.png cavern.png
    cmake -S embedding -B game -DPROGRAMS="whole_kit;rays"
    cmake --build game
    SDL_VIDEODRIVER=dummy game/whole_kit
    game/rays'
echo "bare: the clone and its package work"
