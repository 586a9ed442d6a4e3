#!/bin/bash
# Prints the peak bytes a cell of `solve`, for each algorithm on a 4096×4096 scene of each scenario.
# It needs GNU time, and a release build.
set -euo pipefail
cd "$(dirname "$0")/.."

pathscope=${PATHSCOPE:-${CARGO_TARGET_DIR:-target}/release/pathscope}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
scenarios=(grid mountains knight roads)

for scenario in "${scenarios[@]}"; do
    "$pathscope" generate "$scenario" --size 4096x4096 --obstacles blocks --output "$scratch/$scenario.json" >/dev/null
done
echo "| | Grid | Mountains | Knight | Roads |"
echo "|---|--:|--:|--:|--:|"
for algorithm in auto dijkstra astar bidirectional greedy bfs dfs; do
    printf '| `%s` |' "$algorithm"
    for scenario in "${scenarios[@]}"; do
        /usr/bin/time -f %M -o "$scratch/peak" "$pathscope" solve "$scratch/$scenario.json" --algorithm "$algorithm" >/dev/null
        awk '{ printf " %.1f |", $1 * 1024 / 4096 / 4096 }' "$scratch/peak"
    done
    echo
done
