#!/bin/bash
# Starts the real window under Xvfb, uses it as a person would, and checks what is drawn and written.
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
    count=$(import -window root -crop "${3:-955x580+56+40}" png:- |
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
    click 370 683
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
scenario grid grid 42 $WALL 520 60
scenario mountains mountains 128 $WALL 560 120
scenario roads large-roads 304 $WATER 700 100
scenario knight knight 223 $WALL 700 100

keys 2 d
check mountains_has_a_route_in_3d wait_for has $ROUTE 150
keys m
check the_relief_is_clear_before_a_stroke lacks $WALL 60 100x50+670+215
drag 680 255 760 225
away
check walls_are_drawn_on_the_relief wait_for has $WALL 60 100x50+670+215
keys d
xdotool windowsize "$WINDOW" 640 400
check a_smaller_window_is_drawn_afresh wait_for has $ROUTE 40 300x200+56+80
xdotool windowsize "$WINDOW" 1280 720
keys 3
wait_for is_kept
close KILL
launch
check work_outlasts_a_kill wait_for has $WALL 8 24x4+703+98
close

# Keys, files and closing. There is no desktop portal here, so the dialog is the one drawn in the window.
scene=$SCRATCH/scene.json
count_walls() { "$PATHSCOPE" info "$1" --json | grep -o '"walls":[0-9]*' | cut -d: -f2; }
has_walls() { [[ $(count_walls "$1") == "$2" ]]; }
has_ends() { tr -d ' \n' <"$scene" | grep -qF '"start":[12,34],"goal":[567,890]'; }
has_closed_cleanly() { wait_for has_exited && wait "$APP"; }
open_scene() { launch "$scene" && wait_for is_titled scene.json && wait_for shows grid; }
"$PATHSCOPE" generate grid --size 1000x1000 --output "$scene" >/dev/null
forget
open_scene
keys Right
saves=0
for walls in 1 2 3 4 5 6 7 8; do
    xdotool key Right w ctrl+s
    PATIENCE=10 wait_for has_walls "$scene" $walls && ((++saves))
done
check ctrl_s_always_saves test $saves = 8

keys Escape r
xdotool key --delay 1 1 2 comma 3 4 Return 5 6 7 comma 8 9 0 Return ctrl+s
check fast_typing_loses_no_character wait_for has_ends

keys ctrl+e
sleep 1
keys ctrl+a
write "$SCRATCH/picture.png"
xdotool key Return
press_close_button
check closing_waits_for_an_export has_closed_cleanly
check the_export_is_whole identify -quiet -format '' "$SCRATCH/picture.png"

open_scene
keys Right
xdotool key Down w
press_close_button
check closing_after_an_edit_succeeds has_closed_cleanly
check the_last_edit_is_kept has_walls "$(ls "$XDG_DATA_HOME"/pathscope/window-1/grid-*.json)" 9

# A file in the folder's place stops even root from writing there.
folder=$XDG_DATA_HOME/pathscope/window-1
open_scene
mv "$folder" "$folder.away" && touch "$folder"
keys Right Up w
press_close_button
sleep 2
check closing_asks_before_it_loses_work kill -0 "$APP"
keys Escape
rm "$folder" && mkdir "$folder"
check a_failed_save_is_tried_again_unasked wait_for test -s "$folder/workspace.json"
press_close_button
check closing_then_succeeds has_closed_cleanly

# Nothing but the saving of the file wakes the window here.
forget
printf 'S......G\n........\n' >"$SCRATCH/maze.txt"
launch "$SCRATCH/maze.txt"
keys End
wait_for is_finished
sleep 6
check a_drawn_maze_opens lacks $WALL 4000
printf 'S..##..G\n........\n' >"$SCRATCH/maze.txt"
check a_file_is_reloaded_when_it_is_saved wait_for has $WALL 4000
printf 'maze = [[0, 1, 0],\n[0, 0, 0]]' | xclip -selection clipboard 2>/dev/null
keys ctrl+v
check a_pasted_array_opens wait_for is_titled 'Pasted text'
close

check a_launch_prints_nothing test ! -s "$SCRATCH/printed"
cat "$SCRATCH/printed"

VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none timeout 30 "$PATHSCOPE" 2>"$SCRATCH/refusal"
check no_driver_gets_one_plain_message test "$?/$(grep -c 'no GPU driver.*solve' "$SCRATCH/refusal")/$(wc -l <"$SCRATCH/refusal")" = 2/1/1

echo
echo "test result: $( ((failed)) && echo FAILED || echo ok). $passed passed; $failed failed"
((failed == 0))
