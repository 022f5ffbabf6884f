# shellcheck shell=bash
# Sourced by each test of the command. It stops at the first error, and runs in an empty folder
# that is removed at the end. CTest sets the variables; the defaults serve a run by hand.
set -euo pipefail

PLUMB_CHECKOUT=${PLUMB_CHECKOUT:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}
PLUMB_BUILD=${PLUMB_BUILD:-$PLUMB_CHECKOUT/build}
PLUMB_ASSETS=${PLUMB_ASSETS:-$PLUMB_CHECKOUT/../shared/assets}
PLUMBLINE=${PLUMBLINE:-$PLUMB_BUILD/plumbline}
unset GITHUB_ACTIONS

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
cd "$scratch"

fail() {
    echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# Whether $PLUMBLINE is the build for Windows, under Wine.
on_windows() {
    [[ -n ${PLUMB_WINDOWS_EXE-} ]]
}

# Whether it is the build for ARM, under qemu.
on_qemu() {
    [[ -n ${PLUMB_AARCH64_BUILD-} ]]
}

# Mesa's software drivers, as API:DEVICE. The first is of the API that the command uses by default.
software_drivers=(gl:llvmpipe vulkan:lavapipe)
! on_windows || software_drivers=(vulkan:lavapipe)
# shellcheck disable=SC2034
usual_api=${software_drivers[0]%:*}

need_assets() {
    [[ -d $PLUMB_ASSETS ]] || skip "no assets beside the checkout"
}

# expect STATUS COMMAND...: runs it, and keeps all that it printed in $output.
expect() {
    local wanted=$1 status=0
    shift
    output=$("$@" 2>&1) || status=$?
    ! on_qemu || output=$(command -p sed '/^qemu: uncaught target signal/d' <<<"$output")
    ((status == wanted)) || fail "status $status, not $wanted, from: $*"$'\n'"$output"
}

# says TEXT: the last `expect` printed this text.
says() {
    [[ $output == *"$1"* ]] || fail "no '$1' in:"$'\n'"$output"
}
