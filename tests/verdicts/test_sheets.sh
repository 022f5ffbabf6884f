#!/usr/bin/env bash
# The differences between a floor's depths are inside their bounds, in legal runs and on a driver.
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

export PLUMBLINE
"$PLUMB_CHECKOUT/scripts/sweep-sheets" legal - 0 8
"$PLUMB_CHECKOUT/scripts/sweep-sheets" "$usual_api" "${software_drivers[0]#*:}" 0 4 || exit
