size: [16, 16]
passes:
  - {name: a, fragment: numbers.frag, format: rgba32f, uniforms: {seed: 1}}
  - {name: b, fragment: numbers.frag, format: rgba32f, uniforms: {seed: 100000}}
  - {name: sums, fragment: factors.frag, format: rgba32f, defines: {SET: 0}, inputs: {first: a, second: b}, uniforms: {one: 1}}
  - {name: others, fragment: factors.frag, format: rgba32f, defines: {SET: 1}, inputs: {first: a, second: b}, uniforms: {one: 1}}
