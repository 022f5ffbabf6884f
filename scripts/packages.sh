# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that the project uses, and their installation. To be sourced.
# "package:command" is wanted only where that command is missing.

build_packages=(
    gcc:cc libc6-dev cmake:cmake ninja-build:ninja pkg-config:pkg-config
    liblodepng-dev libdeflate-dev libtinyexr-dev libstb-dev libassimp-dev libyaml-dev
    libjansson-dev spirv-headers libegl-dev libgl-dev libvulkan-dev
)
run_packages=(
    libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0 libvulkan1 mesa-vulkan-drivers
    glslang-tools spirv-tools spirv-cross
)
# For `plumbline record`. Not every release has it.
record_packages=(python3-renderdoc)
# For the engine inside the stepper's page. clang also makes the code generator's stencils.
page_packages=(clang:clang lld:wasm-ld llvm:llvm-ar wasi-libc libclang-rt-dev-wasm32)
test_packages=(
    libcmocka-dev libmpfr-dev libopengl-dev g++:g++ git:git jq:jq file:file dpkg-dev:dpkg-shlibdeps
    libxml2-utils:xmllint clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck
    nodejs:node npm:npm vulkan-validationlayers flake8:flake8 mypy:mypy mingw-w64-common
)
# Not every distribution has these: Ubuntu's Chromium is a snap, and its tests are then skipped.
optional_packages=(clang-format-14 clang-tidy-14 imagemagick:mogrify openimageio-tools:oiiotool
    tmux:tmux
    chromium:chromium python3-jsonschema locales groff-base:groff zsh:zsh fish:fish
    "${record_packages[@]}" librenderdoc-dev renderdoccmd:renderdoccmd vulkan-tools:vkcube
    xvfb:xvfb-run xauth:xauth)

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
unpacked=$checkout/.packages
# Options for apt, once it has lists of its own there.
private_apt=()

# installed_file PATH: where that file or folder of a package is.
installed_file() {
    if [[ -e $unpacked$1 ]]; then echo "$unpacked$1"; else echo "$1"; fi
}

# Prints those of the arguments that are neither installed nor unpacked.
missing_packages() {
    local entry package
    for entry; do
        package=${entry%:*}
        if [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null; then continue; fi
        if [[ -e $unpacked/have/$package ]]; then continue; fi
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            echo "$package"
    done
}

# Points the compiler, CMake, the loader and Mesa at what unpack_packages left, if anything.
use_unpacked_packages() {
    [[ ! -d $unpacked/apt ]] ||
        private_apt=(-o "Dir::State::Lists=$unpacked/apt/lists" -o "Dir::Cache=$unpacked/apt")
    [[ -d $unpacked/usr ]] || return 0
    local usr=$unpacked/usr triplet folder
    triplet=$(uname -m)-linux-gnu
    local libraries=$usr/lib/$triplet:$usr/lib:$unpacked/lib/$triplet
    for folder in "$usr/lib/$triplet"/{pulseaudio,blas}; do libraries+=:$folder; done
    export PATH=$usr/bin:$PATH
    export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    export LIBRARY_PATH=$libraries CMAKE_PREFIX_PATH=$usr
    export C_INCLUDE_PATH=$usr/include:$usr/include/$triplet
    export PKG_CONFIG_PATH=$usr/lib/$triplet/pkgconfig:$usr/share/pkgconfig
    [[ ! -d $usr/lib/file ]] || export MAGIC=$usr/lib/file/magic
    [[ ! -d $usr/lib/git-core ]] || export GIT_EXEC_PATH=$usr/lib/git-core
    export PERL5LIB=$usr/share/perl5 NODE_PATH=$usr/share/nodejs
    [[ ! -d $usr/lib/python3 ]] || export PYTHONPATH=$usr/lib/python3/dist-packages
    export XDG_DATA_DIRS=$usr/share:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}
    export LIBGL_DRIVERS_PATH=$usr/lib/$triplet/dri:/usr/lib/$triplet/dri
    export __EGL_VENDOR_LIBRARY_DIRS=/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d
    __EGL_VENDOR_LIBRARY_DIRS+=:$usr/share/glvnd/egl_vendor.d
}

# wrap NAME COMMAND: adds a program that runs the command with its own arguments.
wrap() {
    printf '#!/bin/bash\nexec %s "$@"\n' "$2" | install /dev/stdin "$unpacked/usr/bin/$1"
}

# Packages name each other by absolute paths: in links, linker scripts, drivers' manifests and #! lines.
relocate_unpacked_packages() {
    local link target file path
    while IFS= read -r -d '' link; do
        target=$(realpath -ms "${link%/*}/$(readlink "$link")")
        [[ $(readlink "$link") != /* ]] || target=$(readlink "$link")
        target=${target#"$unpacked"}
        if [[ -e $unpacked$target || -L $unpacked$target ]]; then target=$unpacked$target; fi
        ln -sfn "$target" "$link"
    done < <(find "$unpacked" -type l \( -xtype l -o -lname '/*' \) -print0)

    while IFS= read -r -d '' file; do
        grep -oIE '[ "]/(usr|lib)[^ ")]*' "$file" | cut -c 2- | sort -u | while read -r path; do
            [[ ! -e $unpacked$path ]] || sed -i -E "s|([ \"])$path|\1$unpacked$path|g" "$file"
        done || true
    done < <(find "$unpacked/usr" -type f \( -name 'lib[cm].so' -o -name libm.a -o -name '*_icd*.json' \) -print0)

    if [[ -e $unpacked/usr/bin/python3 ]]; then
        find "$unpacked/usr/bin" -type f -size -16k -exec sed -i -E '1s|^#! ?/usr/bin/python3$|#!/usr/bin/env python3|' {} +
    fi

    # Debian's Node has the folder of its built-in modules compiled in. The copy here gets a path
    # of the same length, which leads through a descriptor that a wrapper opens.
    local node=$unpacked/usr/bin/node
    if [[ -f $node && ! -e $node.real ]]; then
        LC_ALL=C sed -i --follow-symlinks 's|/usr/share/nodejs/|/proc/self/fd/19//|g' \
            "$unpacked"/usr/lib/*/libnode.so.*
        mv "$node" "$node.real"
        wrap node "$(printf '%q 19<%q' "$node.real" "$unpacked/usr/share/nodejs")"
    fi

    # Installation would have made these as alternatives.
    [[ ! -e $unpacked/usr/bin/gcc ]] || ln -sf gcc "$unpacked/usr/bin/cc"
    [[ ! -e $unpacked/usr/bin/g++ ]] || wrap c++ "$(printf 'g++ -idirafter %q -idirafter %q' \
        "$unpacked/usr/include" "$unpacked/usr/include/$(uname -m)-linux-gnu")"
}

# Without root, apt still works out and downloads what is missing, given folders that it can write.
unpack_packages() {
    local archive package
    mkdir -p "$unpacked/have"
    "${apt[@]}" install --download-only "$@"
    for archive in "$unpacked"/apt/archives/*.deb; do
        package=$(dpkg-deb -f "$archive" Package)
        [[ -e $unpacked/have/$package ]] || dpkg -x "$archive" "$unpacked"
        touch "$unpacked/have/$package"
    done
    relocate_unpacked_packages
    use_unpacked_packages
}

# unpack_from CODENAME FOLDER PACKAGE...: just those, from that release on this machine's Debian mirror.
unpack_from() (
    [[ ! -d $2 ]] || return 0
    local mirror archive staging=$2.new
    use_unpacked_packages
    # shellcheck disable=SC2016
    mirror=$(apt-get "${private_apt[@]}" indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf "$staging" && mkdir -p "$staging"/{lists/partial,parts,files} && cd "$staging" || return
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$staging/sources.list" -o "Dir::Etc::SourceParts=$staging/parts"
        -o "Dir::State::Lists=$staging/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$staging" -o APT::Sandbox::User=root)
    echo "Unpacking from $1 into $2: ${*:3}"
    "${apt[@]}" update && "${apt[@]}" download "${@:3}" || return
    for archive in *.deb; do dpkg -x "$archive" files || return; done
    mv files "$2" && rm -r "$staging"
)

# Prints such a name as debian-12 or ubuntu-24.04. Debian's testing has no number.
release_name() (
    # shellcheck source=/dev/null
    source "${PLUMB_OS_RELEASE:-/etc/os-release}"
    echo "${ID-linux}-${VERSION_ID:-${VERSION_CODENAME-}}"
)

# Stops on a release that is known to be too old, and speaks up on one that was never tried.
check_release() {
    local release tried="Debian 12 and 13"
    release=$(release_name)
    case $release in
    debian-1[23]) ;;
    debian-[0-9] | debian-1[01] | ubuntu-1?.* | ubuntu-2[0-2].*)
        echo "Plumbline does not build on $release, whose packages are too old. It does on $tried." >&2
        exit 2
        ;;
    *) echo "Plumbline is tried on $tried, and this is $release: going on." >&2 ;;
    esac
}

# Whether sudo would work: with no password, or with one typed now.
can_sudo() {
    command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }
}

# install_packages REQUIRED... [--optional OPTIONAL...]
install_packages() {
    local required=() wanted optional package private=()
    while (($#)) && [[ $1 != --optional ]]; do required+=("$1") && shift; done
    if ! command -v apt-get >/dev/null; then
        echo "No apt here: going on, in case the packages of scripts/packages.sh are installed."
        return
    fi
    check_release
    use_unpacked_packages
    mapfile -t wanted < <(missing_packages "${required[@]}")
    mapfile -t optional < <(missing_packages "${@:2}")
    ((${#wanted[@]} + ${#optional[@]})) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq --no-install-recommends)
    # Syncing each file takes longer than all the rest, so there is one sync at the end.
    apt+=(-o DPkg::Lock::Timeout=120 -o Dpkg::Use-Pty=0 -o Dpkg::Options::=--force-unsafe-io)
    if ((EUID != 0)) && can_sudo; then
        apt=(sudo "${apt[@]}")
    elif ((EUID != 0)); then
        mkdir -p "$unpacked"/apt/{lists,archives}/partial
        use_unpacked_packages
        private=("${private_apt[@]}")
        apt+=("${private[@]}" -o Debug::NoLocking=1)
    fi
    "${apt[@]}" update || echo "Some package lists could not be updated: going on with the rest."
    for package in "${optional[@]}"; do
        # The others look for their data at fixed paths, so without root their tests are skipped.
        [[ ${#private[@]} == 0 || $package == clang-* ]] || continue
        if apt-cache "${private[@]}" policy "$package" | grep 'Candidate: [0-9]' >/dev/null; then
            wanted+=("$package")
        fi
    done
    ((${#wanted[@]})) || return 0
    if ((${#private[@]})); then
        echo "Neither root nor sudo, so unpacking into $unpacked: ${wanted[*]}"
        unpack_packages "${wanted[@]}"
    else
        echo "Installing ${wanted[*]}"
        "${apt[@]}" install "${wanted[@]}" >/dev/null
        sync --file-system /usr
    fi
}

# install_node_packages FOLDER: installs what its lock file lists, unless that very file was installed.
install_node_packages() {
    local lock=$1/package-lock.json installed=$1/node_modules/.installed-lock.json
    cmp -s "$lock" "$installed" || { npm ci --silent --prefix "$1" && cp "$lock" "$installed"; }
}
