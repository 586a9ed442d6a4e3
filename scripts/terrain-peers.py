#!/usr/bin/env python3
"""Checks and times Pathscope's cost surfaces beside those of GRASS and scikit-image.

    scripts/terrain-peers.py DEM.tif...

Each DEM should be in a projection in metres. It needs GRASS, rasterio, scikit-image, GNU time and a release build.
A time is the least CPU time of some whole runs, from a GeoTIFF to a GeoTIFF.
"""

import contextlib
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import rasterio
from skimage.graph import MCP_Geometric

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parent.parent / "target"))
PATHSCOPE = Path(os.environ.get("PATHSCOPE", TARGET / "release/pathscope")).resolve()
ROUNDS = int(os.environ.get("ROUNDS", 3))


def cpu_time():
    usages = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def timed(work, rounds=ROUNDS):
    times = []
    for _ in range(rounds):
        began = cpu_time()
        work()
        times.append(cpu_time() - began)
    return min(times)


def run(*commands):
    for command in commands:
        subprocess.run(command.split(), check=True, stdout=subprocess.DEVNULL)


def read(path):
    with rasterio.open(path) as raster:
        return raster.read(1, masked=True).astype(float).filled(np.nan)


def write(path, values, like):
    height, width = values.shape
    place = {"crs": like.crs, "transform": like.transform}
    with rasterio.open(path, "w", "GTiff", width, height, 1, dtype="float32", **place) as raster:
        raster.write(values.astype("float32"), 1)


def compare(name, options, peer, scale=1.0):
    """`peer` writes theirs.tif, whose values times `scale` are Pathscope's."""
    ours = timed(lambda: run(f"{PATHSCOPE} solve {options} --corners squeeze -o ours.tif"), 3 * ROUNDS)
    theirs = timed(peer)
    found, expected = read("ours.tif"), read("theirs.tif") * scale
    assert np.isnan(found[np.isnan(expected)]).all(), "Pathscope reaches cells that its peer does not"
    is_costly = (expected > 0) & np.isfinite(found)
    if missed := np.count_nonzero((expected > 0) & np.isnan(found)):
        print(f"{name}: only the peer reaches {missed} cells", file=sys.stderr)
    errors = np.abs(found[is_costly] / expected[is_costly] - 1)
    figures = f"{ours:.3f} | {theirs:.2f} | {theirs / ours:.1f}× | {errors.max():.0e} | {np.median(errors):.0e}"
    print(f"| {name} | {figures} |", flush=True)


def enter_grass(dem):
    """The modules are then run directly, so that starting GRASS is not timed."""
    subprocess.run(["grass", "-c", dem, "-e", "location"], check=True, capture_output=True)
    base = subprocess.check_output(["grass", "--config", "path"], text=True).strip()
    Path("gisrc").write_text(f"GISDBASE: {Path.cwd()}\nLOCATION_NAME: location\nMAPSET: PERMANENT\n")
    os.environ.update(GISBASE=base, GISRC=str(Path("gisrc").resolve()), GRASS_OVERWRITE="1", GRASS_VERBOSE="-1")
    os.environ.update(PATH=f"{base}/bin:{os.environ['PATH']}", LD_LIBRARY_PATH=f"{base}/lib")


def against_grass(dem):
    enter_grass(dem)
    with rasterio.open(dem) as raster:
        heights = raster.read(1, masked=True).astype(float).filled(np.nan)
        write("dem.tif", heights, raster)
        write("costs.tif", 1 + np.hypot(*np.gradient(heights, raster.res[0])) * 10, raster)
        row, column = raster.height // 2, raster.width // 2
        start = "start_coordinates={},{}".format(*raster.xy(row, column))
        side, size = raster.res[0], f"{raster.width}×{raster.height}"
    run("r.in.gdal input=dem.tif output=dem", "g.region raster=dem", "r.mapcalc expression=zero=0")
    export = "r.out.gdal -cmf input=out output=theirs.tif type=Float32 nodata=-9999"
    for moves, flag in [(8, ""), (16, "-k")]:
        ours = f"--from {column},{row} --moves {moves}"
        walk = f"r.walk {flag} elevation=dem friction=zero output=out {start} memory=4000"
        compare(
            f"{dem.name}, {size} | `r.walk`, {moves} moves",
            f"dem.tif {ours} --cost naismith --water none --max-grade 90",
            lambda: run("r.in.gdal input=dem.tif output=dem", walk, export),
        )
        cost = f"r.cost {flag} input=costs output=out {start} memory=4000"
        compare(
            f"| `r.cost`, {moves} moves",
            f"costs.tif --as costs {ours}",
            lambda: run("r.in.gdal input=costs.tif output=costs", cost, export),
            side,
        )


def against_scikit_image():
    def solve():
        with rasterio.open("costs.tif") as raster:
            write("theirs.tif", MCP_Geometric(raster.read(1)).find_costs([(1000, 1000)])[0], raster)

    like = SimpleNamespace(crs="EPSG:32631", transform=rasterio.Affine(1, 0, 500_000, 0, -1, 5000))
    noise = np.random.default_rng(1).random((2, 2000, 2000))
    for name, costs in [
        ("1 to 10", 1 + 9 * noise[0]),
        ("0 to 1", noise[0]),
        ("1 to 10, a tenth 0", (1 + 9 * noise[0]) * (noise[1] > 0.1)),
        ("1 to 1,000,000", 1e6 ** noise[0]),
    ]:
        write("costs.tif", costs, like)
        compare(f"2000×2000, costs of {name} | `MCP_Geometric`", "costs.tif --as costs --from 1000,1000", solve)


def peak_memory():
    """Prints the bytes a cell that a route from corner to corner takes, over hills with friction."""
    side = 4096
    like = SimpleNamespace(crs="EPSG:32631", transform=rasterio.Affine(30, 0, 440_000, 0, -30, 200_000))
    y, x = np.mgrid[:side, :side] / 90
    write("dem.tif", 900 + 400 * np.sin(x + np.sin(y)) * np.cos(y / 1.7), like)
    noise = np.random.default_rng(1).random((side, side))
    for name, friction in [("1 to 10", 1 + 9 * noise), ("0 to 1", noise)]:
        write("friction.tif", friction, like)
        for moves in [8, 16]:
            options = f"--from 0,0 --to {side - 1},{side - 1} --cost hiking --moves {moves} --friction friction.tif"
            run(f"/usr/bin/time -f %M -o peak {PATHSCOPE} solve dem.tif {options}")
            print(f"Friction of {name}, {moves} moves: {int(Path('peak').read_text()) * 1024 / side**2:.1f} bytes a cell")


print("| Map | Peer | Pathscope, s | Peer, s | Ratio | Greatest difference | Median difference |")
print("|---|---|--:|--:|--:|--:|--:|")
for dem in [Path(name).resolve() for name in sys.argv[1:]] + [None]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        against_grass(dem) if dem else against_scikit_image()
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    peak_memory()
