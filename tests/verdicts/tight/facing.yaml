# One normal points at the eye, and so has no direction on the screen.
size: [96, 96]
camera: {eye: [0, 0, 4], target: [0.1, 0.07, 0]}
objects: [{shape: sphere, detail: 16, scale: 1.3}]
passes: [{effect: hull, units: screen, width: 2}]
