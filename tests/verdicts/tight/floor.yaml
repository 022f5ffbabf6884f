# On a floor of 2 km, each depth's range is far wider than the differences that shade it.
size: [128, 72]
depth: standard
camera: {eye: [2, 3, 4], target: [1, 0, 3], near: 0.05}
objects: [{shape: plane, scale: 1000, position: [500, 0, -100]}, {shape: cube, position: [1.1, 1.2, 3.2], rotation: [10, 25, 5], scale: 0.4}]
passes: [{effect: edges, from: depth, widths: [1, 1], kernel: shift4, depth_gain: 1}]
