packages:
  # Bridgehead's models. `loader init` and `loader pull` keep them current, so do not edit them.
  - local: .bridgehead
