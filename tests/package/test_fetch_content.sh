#!/bin/bash
# A project fetches the working tree from a git repository, and builds it as its own part.
source "$(dirname "$0")/consumer.sh"
if on_windows || on_qemu; then skip "it tests this machine's own build"; fi

mkdir repository
cp -r "$PLUMB_CHECKOUT"/{CMakeLists.txt,raster,ref} repository
(cd "$PLUMB_CHECKOUT" && tar -c --exclude node_modules scripts) | tar -xC repository
git init -q -b main repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm test

# Unoptimised and for one instruction set, as that compiles several times faster.
build_consumer -DREPOSITORY="file://$PWD/repository" -DPLUMB_WIDE_SIMD=OFF -DPLUMB_WASM=OFF \
    -DBUILD_SHARED_LIBS=ON
fetched=built/_deps/plumbline-build/plumbline

# Such a build still draws the same bits.
printf 'size: [96, 64]\nobjects: [{shape: knot}]\npasses: [{effect: hull}, {effect: edges}]\n' >knot.yaml
expect 0 "$PLUMBLINE" test knot.yaml --update
expect 0 "$fetched" test knot.yaml
check_consumer "$fetched"
