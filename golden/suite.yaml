rules:
  - scenes: captures/sprite
    driver: llvmpipe
    expect: inconclusive
    reason: sprite-edge tests a filtered tap against exactly 0, and llvmpipe's is 0 where others' is not
  - scenes: passes/kept-depth
    driver: Mesa 22
    expect: mismatch
    outside: 50
    reason: llvmpipe draws half the samples of the column to the left of a scissor; Mesa 26 does not
  - scenes: passes/kept-depth
    driver: Mesa 25.0
    expect: mismatch
    outside: 50
    reason: the same fault of the scissor
