size: [128, 72]
passes: [{fragment: marcher.frag}]
