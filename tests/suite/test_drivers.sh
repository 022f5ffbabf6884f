#!/bin/bash
source "$(dirname "$0")/scenes.sh"

for name in a c e g; do scene "s/$name.yaml" 0.05 cube "128, 96"; done
expect 77 "$PLUMBLINE" test s --gpu "$usual_api" --device "no such thing"
says "4 skipped"
run=("$PLUMBLINE" test s --gpu "$usual_api" --device llvmpipe --threads 1)
"${run[@]}" --case a >/dev/null || (($? != 77)) || skip "no llvmpipe"
expect 0 "${run[@]}" --json
holds '.totals.passed == 4 and (.cases[0].against | contains("llvmpipe"))'

! on_windows || exit 0 # The rest stands in for OpenGL.

# The scene's width tells faulty_driver.c what to do.
scene s/b.yaml 0.05 cube "101, 96"
scene s/d.yaml 0.05 cube "102, 96"
preload=LD_PRELOAD
! on_qemu || preload=QEMU_SET_ENV=LD_PRELOAD
faulty=(env "$preload=$PLUMB_BUILD/tests/libfaulty_driver.so" "${run[@]}")
expect 1 "${faulty[@]}" --json
holds '[.cases[].status] == ["passed", "failed", "passed", "failed", "passed", "passed"]'
holds '.cases[1].message == "the driver crashed: Segmentation fault"'
holds '.cases[3].message == "the driver ended the process with status 0"'

scene s/f.yaml 0.05 cube "103, 96"
expect 1 "${faulty[@]}" --case f --timeout 1
says "had not finished after 1 s"
echo 'rules: [{scenes: [b, d], driver: llvmpipe, expect: crash, reason: known}]' >s/suite.yaml
expect 0 "${faulty[@]}" --exclude f
says "2 expected to fail, 4 passed"
