#!/usr/bin/env python3
"""Makes assets/epsg.tsv.gz from the EPSG dataset that comes with pyproj. It needs numpy too.

Each line is a table's name, a key and some fields, and the lines are sorted by the first two:

    system    CODE  geographic system, unit, PROJ string, the numbers in ArcGIS's text
    wkt       CODE  well-known text
    name      NAME  a system that has this name, in EPSG or in ArcGIS
    datum     NAME  a geographic system on the datum that has this name or code
    shift     CODE  west, south, east, north, parameters to WGS84; the most accurate first
    compound  CODE  horizontal system, vertical system
    vertical  CODE  metres up in one unit, so negative for depths
    unit      NAME  metres in the unit that has this name or code
"""

import gzip
import re
import sqlite3
import warnings
from pathlib import Path

import numpy as np
import pyproj
from pyproj.transformer import TransformerGroup

warnings.simplefilter("ignore")
DATABASE = sqlite3.connect(Path(pyproj.datadir.get_data_dir()) / "proj.db")
WGS84 = pyproj.CRS.from_epsg(4326)
# Within a metre of WGS84, and all that some European datums have parameters for.
ETRS89 = pyproj.CRS.from_epsg(4258)
ARC_SECOND = np.radians(1 / 3600)


def select(columns, table, condition="true"):
    query = f"select {columns} from {table} where auth_name = 'EPSG' and {condition}"
    return DATABASE.execute(query).fetchall()


def aliases(table, code):
    return [name for (name,) in select("alt_name", "alias_name", f"table_name = '{table}' and code = {code}")]


def key(name):
    """As `name_key` in src/map/epsg.rs."""
    return re.sub("[^a-z0-9]", "", name.lower().removeprefix("d_")).replace("datum", "")


def number(value):
    return f"{value + 0.0:.15g}"


def degrees_east_of_greenwich(crs):
    meridian = crs.prime_meridian
    return np.degrees(meridian.longitude * meridian.unit_conversion_factor)


def proj_string(crs):
    """With the ellipsoid and the units as numbers, and with no datum."""
    replaced = "datum ellps a b rf f R pm towgs84 nadgrids geoidgrids units to_meter vunits no_defs type"
    try:
        words = crs.to_proj4().split()
    except (pyproj.exceptions.CRSError, AttributeError):
        return ""
    given = dict(word[1:].partition("=")[::2] for word in words)
    if "R_A" in given:
        # proj4rs would shift the datum on that sphere too, which is 20 km wrong.
        return ""
    words = [word for word in words if word[1:].partition("=")[0] not in replaced.split()]
    axes = [crs.ellipsoid.semi_major_metre, crs.ellipsoid.semi_minor_metre]
    if given.get("nadgrids") == "@null":
        axes[1] = axes[0]
    words += [f"+a={number(axes[0])}", f"+b={number(axes[1])}"]
    if degrees_east_of_greenwich(crs):
        words.append(f"+pm={number(degrees_east_of_greenwich(crs))}")
    if crs.is_projected:
        words.append(f"+to_meter={number(crs.axis_info[0].unit_conversion_factor)}")
    return " ".join(words)


def wkt(crs, dialect):
    try:
        return crs.to_wkt(dialect) or ""
    except pyproj.exceptions.CRSError:
        return ""


def systems():
    # A corrected system often has the name of the one that it replaces, and must come first.
    geographic = select("code, code", "geodetic_crs", "type like 'geographic%' order by deprecated, code")
    projected = select("code, geodetic_crs_code", "projected_crs", "true order by deprecated, code")
    for table, rows in [("geodetic_crs", geographic), ("projected_crs", projected)]:
        for code, base in rows:
            if code > 0xFFFF:
                continue
            crs = pyproj.CRS.from_epsg(code)
            esri = wkt(crs, "WKT1_ESRI")
            axis = crs.axis_info[0]
            unit = number(axis.unit_conversion_factor) if crs.is_projected else axis.unit_name.split()[0]
            numbers = re.findall(r'(?:PARAMETER|SPHEROID)\["[^"]*",([^],]+)', esri)
            yield "system", code, base, unit, proj_string(crs), " ".join(number(float(n)) for n in numbers)
            yield "wkt", code, wkt(crs, "WKT1_GDAL") or esri or crs.to_wkt()
            for name in sorted({key(name) for name in [crs.name, *re.findall('"([^"]*)"', esri)[:1]]}):
                yield "name", name, code


def datums():
    for datum, name in select("code, name", "geodetic_datum"):
        on_datum = f"datum_code = {datum} and type = 'geographic 2D' order by deprecated, code"
        for (code,) in select("code", "geodetic_crs", on_datum)[:1]:
            names = [str(datum), name, name.removesuffix(" ensemble"), *aliases("geodetic_datum", datum)]
            for name in sorted({key(name) for name in names}):
                yield "datum", name, code


def geocentric(ellipsoid, longitude, latitude):
    to_xyz = f"+proj=cart +a={ellipsoid.semi_major_metre} +b={ellipsoid.semi_minor_metre}"
    transformer = pyproj.Transformer.from_pipeline(to_xyz)
    return np.column_stack(transformer.transform(longitude, latitude, 0 * latitude))


def fitted_shift(crs, transformer):
    """The seven parameters that come nearest to a chain of operations, across its area."""
    west, south, east, north = transformer.area_of_use.bounds
    grid = np.meshgrid(np.linspace(west, east + 360 * (east < west), 7), np.linspace(south, north, 7))
    longitude, latitude = (axis.ravel() for axis in grid)
    per_degree = np.radians(1) / crs.axis_info[0].unit_conversion_factor
    own = ((longitude - degrees_east_of_greenwich(crs)) * per_degree, latitude * per_degree)
    before = geocentric(crs.ellipsoid, longitude, latitude)
    after = geocentric(WGS84.ellipsoid, *transformer.transform(*own))
    rows, targets = [], []
    for (x, y, z), target in zip(before, after):
        turns = np.array([[0, z, -y], [-z, 0, x], [y, -x, 0]]) * ARC_SECOND
        effects = np.column_stack([np.eye(3), turns, np.array([x, y, z]) * 1e-6])
        # Heights are unknown, so only the horizontal part counts.
        up = target / np.linalg.norm(target)
        horizontal = np.eye(3) - np.outer(up, up)
        rows.append(horizontal @ effects)
        targets.append(horizontal @ (target - [x, y, z]))
    return np.linalg.lstsq(np.vstack(rows), np.concatenate(targets), rcond=1e-5)[0].round(5)


def shift(crs, transformer):
    """Position-vector parameters, as `+towgs84` takes them."""
    plumbing = re.compile(r"proj=(pipeline|noop|unitconvert|axisswap|push|pop|cart|longlat)\b")
    steps = [step for step in transformer.definition.split(" step ") if not plumbing.search(step)]
    if not steps:
        return [0, 0, 0]
    if len(steps) > 1 or not steps[0].startswith("proj=helmert") or "epoch" in steps[0]:
        return fitted_shift(crs, transformer)
    given = dict(word.partition("=")[::2] for word in steps[0].split())
    values = np.array([float(given.get(name, 0)) for name in ["x", "y", "z", "rx", "ry", "rz", "s"]])
    if given.get("convention") == "coordinate_frame":
        values[3:6] *= -1
    return values if values[3:].any() else values[:3]


def transformers(crs, target):
    try:
        group = TransformerGroup(crs, target, always_xy=True, allow_ballpark=False)
    except IndexError:
        return []
    return [transformer for transformer in group.transformers if transformer.area_of_use]


def shifts():
    def rank(transformer):
        west, south, east, north = transformer.area_of_use.bounds
        accuracy = transformer.accuracy if transformer.accuracy >= 0 else np.inf
        return accuracy, (east - west + 360 * (east < west)) * (north - south)

    for (code,) in select("code", "geodetic_crs", "type like 'geographic%'"):
        crs = pyproj.CRS.from_epsg(code).to_2d()
        for transformer in sorted(transformers(crs, WGS84) or transformers(crs, ETRS89), key=rank):
            parameters = ",".join(map(number, shift(crs, transformer)))
            yield "shift", code, *map(number, transformer.area_of_use.bounds), parameters


def heights():
    for row in select("code, horiz_crs_code, vertical_crs_code", "compound_crs"):
        yield "compound", *row
    for (code,) in select("code", "vertical_crs"):
        axis = pyproj.CRS.from_epsg(code).axis_info[0]
        yield "vertical", code, number(axis.unit_conversion_factor * (-1 if axis.direction == "down" else 1))


def units():
    for code, name, short, metres in select("code, name, proj_short_name, conv_factor", "unit_of_measure", "type = 'length'"):
        names = [str(code), name, name.replace("metre", "meter"), short or name, *aliases("unit_of_measure", code)]
        for name in sorted({key(name) for name in names}):
            if metres:
                yield "unit", name, repr(metres)


if __name__ == "__main__":
    rows = [list(map(str, row)) for table in [systems, datums, shifts, heights, units] for row in table()]
    rows.sort(key=lambda row: row[:2])
    text = "".join("\t".join(row) + "\n" for row in rows if row[1])
    (Path(__file__).parent.parent / "assets/epsg.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
