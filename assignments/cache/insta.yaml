# The snapshots hold the right answers, so there is never a new one to accept, and each test explains
# its own failure better than a diff would.
behavior:
  update: "no"
  output: "none"
