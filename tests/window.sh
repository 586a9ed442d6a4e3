#!/bin/bash
# Starts the real window under Xvfb, clicks in each scenario and checks what is drawn.
# It needs a release build, and what scripts/window.sh needs.
set -u
source "$(dirname "$0")/../scripts/window.sh"
passed=0 failed=0

check() {
    local name=$1
    shift
    if "$@"; then
        echo "test window::$name ... ok" && ((++passed))
    else
        echo "test window::$name ... FAILED" && ((++failed))
    fi
}

# has COLOUR COUNT [AREA]: whether so many pixels of the map, or of an area of it, are near a colour.
has() {
    local count
    count=$(import -window root -crop "${3:-770x490+255+40}" png:- |
        convert - -fuzz 6% -fill black +opaque "$1" -fill white +opaque black -format '%[fx:int(mean*w*h)]' info:)
    ((count >= $2))
}
lacks() { ! has "$@"; }
is_titled() { xdotool getwindowname "$WINDOW" | grep -q "$1"; }
is_kept() { grep -qs '"active": "knight"' "$XDG_DATA_HOME"/pathscope/*/workspace.json; }
ROUTE='#e01f2d' FRONTIER='#f8d84a' WALL='#2f3543' WATER='#8ac0e2'

# scenario NAME SLOT TAB_X WALL_COLOUR X Y: a rectangle is drawn on free cells at X Y.
scenario() {
    local name=$1 spot=24x4+$(($5 + 3))+$(($6 - 2))
    click "$3" 19
    wait_for shows "$2"
    keys Home
    click 480 685
    away
    check "${name}_shows_a_frontier_midway" wait_for has $FRONTIER 40
    check "${name}_has_no_route_midway" lacks $ROUTE 100
    keys End
    check "${name}_ends_in_a_red_route" wait_for has $ROUTE 150
    check "${name}_is_clear_before_a_rectangle" lacks "$4" 8 "$spot"
    drag "$5" $(($6 - 5)) $(($5 + 30)) $(($6 + 5))
    away
    check "${name}_draws_a_rectangle" wait_for has "$4" 8 "$spot"
    check "${name}_is_marked_unsaved" wait_for is_titled '^•'
}

launch
keys m
scenario grid grid 42 $WALL 700 100
scenario mountains mountains 128 $WALL 560 120
scenario roads large-roads 304 $WATER 700 100
scenario knight knight 223 $WALL 700 100

keys 2 d
check mountains_has_a_route_in_3d wait_for has $ROUTE 150
keys d
xdotool windowsize "$WINDOW" 640 400
check a_smaller_window_is_drawn_afresh wait_for has $ROUTE 40 380x300+255+40
xdotool windowsize "$WINDOW" 1280 720
keys 3
wait_for is_kept
close KILL
launch
check work_outlasts_a_kill wait_for has $WALL 8 24x4+703+98
close
check a_launch_prints_nothing test ! -s "$SCRATCH/printed"
cat "$SCRATCH/printed"

VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none timeout 30 "$PATHSCOPE" 2>"$SCRATCH/refusal"
check no_driver_gets_one_plain_message test "$?/$(grep -c 'no GPU driver.*solve' "$SCRATCH/refusal")/$(wc -l <"$SCRATCH/refusal")" = 2/1/1

echo
echo "test result: $( ((failed)) && echo FAILED || echo ok). $passed passed; $failed failed"
((failed == 0))
