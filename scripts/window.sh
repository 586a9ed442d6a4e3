# Drives the real window under Xvfb. Source it from bash; set SCREEN=WxH first for another size.
# It needs xvfb, xdotool, xclip, imagemagick, python3-xlib and a Vulkan driver, such as Mesa's.

PATHSCOPE=$(realpath "${PATHSCOPE:-${CARGO_TARGET_DIR:-target}/release/pathscope}")
SCRIPTS=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
SCREEN=${SCREEN:-1280x720}
SCRATCH=$(mktemp -d)
export XDG_DATA_HOME=$SCRATCH/data XDG_RUNTIME_DIR=$SCRATCH

exec 3>"$SCRATCH/display"
Xvfb -displayfd 3 -screen 0 "${SCREEN}x24" -nolisten tcp -noreset 2>/dev/null &
XVFB=$!
trap 'kill $XVFB ${APP:-} 2>/dev/null; wait; rm -rf "$SCRATCH"' EXIT

# wait_for COMMAND...: retries for up to a minute, or $PATIENCE seconds.
wait_for() {
    local deadline=$((SECONDS + ${PATIENCE:-60}))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "gave up waiting for: $*" >&2; return 1; }
        sleep 0.1
    done
}

wait_for test -s "$SCRATCH/display"
DISPLAY=:$(cat "$SCRATCH/display")
export DISPLAY

# The frame log's last row: time_ms,own_ms,slot,step,steps,editing,up_to_date
last_frame() { tail -n 1 "$SCRATCH/frames.csv" 2>/dev/null; }
shows() { last_frame | grep -q ",$1,[0-9]*,[1-9][0-9]*,false,true"; }
is_finished() { last_frame | awk -F, '{ exit !($4 == $5 && $5 > 0 && $7 == "true") }'; }
has_drawn() { last_frame | grep -q 'true$'; }

# launch [ARGUMENTS...]: opens the window, and waits for its first picture.
launch() {
    rm -f "$SCRATCH/frames.csv"
    "$PATHSCOPE" "$@" --frame-log "$SCRATCH/frames.csv" >>"$SCRATCH/printed" 2>&1 &
    APP=$!
    # The search below would wait for ever for a window that never opens.
    wait_for has_drawn || { cat "$SCRATCH/printed" >&2; exit 1; }
    WINDOW=$(xdotool search --sync --onlyvisible --class pathscope | tail -n 1)
    xdotool windowmove "$WINDOW" 0 0 windowsize "$WINDOW" "${SCREEN%x*}" "${SCREEN#*x}" windowfocus "$WINDOW"
    away
    sleep 0.5
}

# close [SIGNAL]
close() { kill "-${1:-TERM}" "$APP"; wait "$APP" 2>/dev/null || true; APP=; }
press_close_button() { "$SCRIPTS/close-window.py" "$WINDOW"; }
has_exited() { ! kill -0 "$APP" 2>/dev/null; }
forget() { rm -rf "$XDG_DATA_HOME"; }
keys() { xdotool key --delay 80 "$@"; sleep 0.2; }
write() { xdotool type --delay 40 -- "$1"; sleep 0.1; }
away() { xdotool mousemove 2 2; }
click() { xdotool mousemove "$1" "$2" sleep 0.1 click "${3:-1}"; sleep 0.25; }
# drag X1 Y1 X2 Y2 [BUTTON]
drag() {
    xdotool mousemove "$1" "$2" sleep 0.1 mousedown "${5:-1}" sleep 0.1 \
        mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) sleep 0.1 mousemove "$3" "$4" sleep 0.1 mouseup "${5:-1}"
    sleep 0.25
}
shot() { import -window root "$1"; }
