#!/bin/bash
# Measures the real window at 1280×720 under Xvfb, after `cargo build --release`.
# With no arguments it makes a 1000×1000 map of each scenario; otherwise it opens what they say.
set -eu
source "$(dirname "$0")/window.sh"

# during COMMAND...: runs it, and keeps the frames drawn meanwhile.
during() {
    local first=$(($(wc -l <"$SCRATCH/frames.csv") + 1))
    "$@"
    tail -n "+$first" "$SCRATCH/frames.csv" >"$SCRATCH/phase"
}

percentile() { sort -n | awk -v part="$1" '{ all[NR] = $1 } END { printf "%.1f", all[int((NR - 1) * part) + 1] }'; }
gaps() { awk -F, 'NR > 1 { print $1 - last } { last = $1 }' "$SCRATCH/phase"; }
own() { cut -d, -f2 "$SCRATCH/phase" | percentile 0.99; }
rate() { gaps | awk '{ sum += $1 } END { printf "%.0f", 1000 * NR / sum }'; }
# How long each change took to be answered, with the frame that shows it.
waits() {
    awk -F, -v frame="$1" '
        $7 == "false" && !since { since = $1 }
        $7 == "true" { print (since ? $1 - since : 0) + $2 + frame; since = 0 }' "$SCRATCH/phase"
}

# sweep X Y ACROSS DOWN: a hundred small moves with the button held.
sweep() {
    local moves=()
    for step in $(seq 100); do moves+=(mousemove $(($1 + step * $3)) $(($2 + step * $4)) sleep 0.02); done
    xdotool mousemove "$1" "$2" sleep 0.05 mousedown 1 "${moves[@]}" mouseup 1
}

# Drags the goal, waiting for the answer after each move.
nudge() {
    xdotool mousemove 600 300 sleep 0.05 mousedown 1
    for step in $(seq 40); do
        xdotool mousemove $((600 + 4 * step)) $((300 + 2 * step)) sleep 0.1
        wait_for has_drawn
    done
    xdotool mouseup 1
}

has_opened() { xdotool getwindowname "$WINDOW" | grep -qF "$1" && sleep 1 && has_drawn; }
is_asleep() { [[ $(last_frame) == "$(sleep 1 && last_frame)" ]]; }
# The time that a virtual machine's host has kept from it, and all time.
stolen() { awk '/^cpu / { print $9, $2 + $3 + $4 + $5 + $6 + $7 + $8 + $9 }' /proc/stat; }
ticks() { awk '{ print $14 + $15 }' "/proc/$APP/stat"; }

measure() {
    local name=$1
    shift
    forget
    launch "$@"
    wait_for has_opened "$name"
    local began rate frame longest row
    began=$(stolen)
    keys Return
    during sleep 6
    rate=$(rate) frame=$(gaps | percentile 0.5) longest=$(gaps | percentile 1) row=$(own)
    during sweep 200 683 3 0
    row+=" | $(own)"
    keys End
    during sweep 520 150 2 1
    row+=" | $(own)"
    # It plays again while the stroke is saved.
    keys Return
    during sleep 4
    longest=$( (gaps && echo "$longest") | percentile 1)
    keys End g
    wait_for is_asleep
    during nudge
    row+=" | $(waits "$frame" | percentile 1)"
    away
    local lost before
    lost=$(echo "$began $(stolen)" | awk '{ printf "%.0f", 100 * ($3 - $1) / ($4 - $2) }')
    wait_for is_asleep
    before=$(ticks)
    sleep 3
    row+=" | $((($(ticks) - before) / 3))% | $(awk '/VmHWM/ { printf "%.0f", $2 / 1024 }' "/proc/$APP/status")"
    echo "| $name | $rate | $longest | $row | $lost% |"
    close
}

echo "| Map | Frames a second | Longest frame, ms | Own ms: playing | scrubbing | painting | Dragged end, ms | Idle CPU | Peak MB | Stolen |"
echo "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
if (($#)); then
    measure "$(basename "$1")" "$@"
    exit
fi
for scenario in grid mountains knight roads; do
    "$PATHSCOPE" generate $scenario --size 1000x1000 --obstacles "$([[ $scenario == grid ]] && echo shapes || echo none)" \
        --output "$SCRATCH/$scenario" >/dev/null
    measure $scenario "$SCRATCH/$scenario"
done

forget
launch
echo
echo "First picture: $(awk -F, '$7 == "true" { getline; print $1; exit }' "$SCRATCH/frames.csv") ms"
switch() { for tab in 4 1 3 2 4 1; do keys $tab && sleep 0.5; done; }
during switch
echo "Slowest switch of scenario: $(waits "$(gaps | percentile 0.5)" | percentile 1) ms"
