#!/bin/bash
# Makes docs/pictures from the real window, after `cargo build --release`. It also needs poppler-utils.
set -eu
source "$(dirname "$0")/window.sh"
out=$(dirname "$0")/../docs/pictures
mkdir -p "$out"

# Tooltips and the pointer's preview stay out of the picture.
still() { away && sleep 0.4 && shot "$SCRATCH/$1.png"; }
scrub() { click "$1" 683; }
example() { click 945 19 && click 945 $((54 + 27 * $1)) && sleep 0.5; }

launch --view 3d
click 640 300 4
for x in $(seq 168 12 456); do scrub "$x" && still "relief-$x"; done
keys End
sleep 1
still relief-end
# Swatches keep the markers' colours, which cover too few pixels to earn a place in the palette.
convert "$SCRATCH"/relief-{312,end}.png -size 1280x60 xc:'#007a5e' xc:'#b81220' xc:'#e01f2d' xc:white \
    -append -dither None -colors 254 -unique-colors "$SCRATCH/palette.png"
convert -delay 14 "$SCRATCH"/relief-[0-9]*.png -delay 300 "$SCRATCH/relief-end.png" \
    -dither None -remap "$SCRATCH/palette.png" -layers Optimize "$out/relief.gif"

keys d
for scenario in 1 2 3 4; do
    keys $scenario
    ((scenario < 4)) || click 1146 190
    sleep 1
    keys End
    sleep 1
    still "scenario-$scenario"
done
montage "$SCRATCH"/scenario-?.png -tile 2x2 -geometry 960x+3+3 -quality 88 "$out/scenarios.jpg"

example 0
keys Home period period period period period period period
still textbook
cp "$SCRATCH/textbook.png" "$out/textbook.png"
keys Home Next Next i p Next Next Next Next Next
sleep 1
still projector
cp "$SCRATCH/projector.png" "$out/projector.png"
close

# An A* that goes wrong at its third step.
echo "B3 C3 B2 C2 C4 B4" >"$SCRATCH/trace.txt"
board=$(dirname "$0")/../assets/examples/textbook.json
forget
launch "$board" --trace "$SCRATCH/trace.txt"
sleep 1
keys Home Next Next Next
still trace
cp "$SCRATCH/trace.png" "$out/trace.png"
close

"$PATHSCOPE" worksheet "$board" --output "$SCRATCH/sheet.pdf" >/dev/null
"$PATHSCOPE" worksheet "$board" --key --output "$SCRATCH/key.pdf" >/dev/null
for page in sheet key; do pdftoppm -r 72 -gray -png -singlefile "$SCRATCH/$page.pdf" "$SCRATCH/$page"; done
montage "$SCRATCH"/{sheet,key}.png -background '#ccc' -geometry +6+6 "$out/worksheet.png"

# Five classes of made-up ground.
awk 'BEGIN {
    print "ncols 160\nnrows 140\nxllcorner 500000\nyllcorner 4000000\ncellsize 30"
    for (y = 0; y < 140; y++) for (x = 0; x < 160; x++) {
        level = sin(x / 19 + sin(y / 23)) + cos(y / 15 + sin(x / 27)) + 0.3 * sin(x / 5 + y / 7)
        print (level < -1.3 ? 80 : level < -0.9 ? 90 : level < 0.6 ? 30 : level < 1.5 ? 10 : 60)
    }
}' >"$SCRATCH/land-cover.asc"
launch "$SCRATCH/land-cover.asc"
sleep 1
click 962 365
for price in 293:2.5 341:4 389:8; do click 1048 "${price%:*}" && write "${price#*:}" && keys Return; done
still import
convert "$SCRATCH/import.png" -crop 946x420+167+150 +repage "$out/import.png"
close
