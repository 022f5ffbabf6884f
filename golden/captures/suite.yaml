# Drawn by an NVIDIA H200 with driver 580.178.04, through OpenGL 4.6 and EGL. `factors` is an H100's,
# with the same driver. Only `borders` was used to fit the profile. scripts/capture-nvidia takes them again.
rules:
  - {scenes: "*", driver: h200, profile: nvidia, exact: true}
  - {scenes: factors, driver: h100, profile: nvidia, exact: true}
  # The picture does not model a notch; the bounds hold it.
  - {scenes: floor-notch, driver: h200, exact: false}
