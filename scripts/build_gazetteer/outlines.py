"""Turns outlines that were simplified one by one, and so gape and overlap, into a map with shared borders."""

import numpy as np
import shapely
from geopandas import GeoDataFrame

# All in degrees; 0.001 is about 110 m.
GRID = 0.0001
WIDEST_COASTAL_GAP = 0.009
SAMPLE_STEP = 0.001
TOLERANCE = 0.0012


def without_gaps(areas: GeoDataFrame) -> GeoDataFrame:
    """Give each piece of land that has no owner, or several, to the nearest undisputed area."""
    shapes = np.asarray(areas.geometry.values)
    overlaps = shapely.STRtree(shapes).query(shapes, "intersects")
    cores = [
        _core(shape, shapes[overlaps[1][(overlaps[0] == index) & (overlaps[1] != index)]])
        for index, shape in enumerate(shapes)
    ]
    samples, owners = shapely.get_coordinates(shapely.segmentize(cores, SAMPLE_STEP), return_index=True)
    samples, first = np.unique(samples.round(6), axis=0, return_index=True)
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(samples), ordered=True))
    land = _land(shapes)
    regions = [
        shapely.intersection(shapely.union_all(cells[owners[first] == index]), land, grid_size=GRID)
        for index in range(len(shapes))
    ]
    polygons = list(map(_without_specks, regions))
    coverage = shapely.coverage_clean(polygons, gap_width=WIDEST_COASTAL_GAP)
    return areas.set_geometry(shapely.coverage_simplify(coverage, TOLERANCE), crs=areas.crs)


def _core(shape: shapely.Geometry, neighbours: np.ndarray) -> shapely.Geometry:
    """The part that no neighbour claims, or all of a sliver."""
    core = shape.difference(shapely.union_all(neighbours)).buffer(-GRID, join_style="mitre")
    return core if core.area > shape.area / 5 else shape


def _without_specks(region: shapely.Geometry) -> shapely.Geometry:
    parts = shapely.get_parts(region)
    return shapely.union_all(parts[shapely.area(parts) > region.area / 20])


def _land(shapes: np.ndarray) -> shapely.Geometry:
    reach = WIDEST_COASTAL_GAP / 2
    closed = shapely.union_all(shapes).buffer(reach, join_style="mitre").buffer(-reach, join_style="mitre")
    return shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(closed))))


def merged(areas: GeoDataFrame, column: str) -> GeoDataFrame:
    return areas[[column, "geometry"]].dissolve(column)


def neighbours(communities: GeoDataFrame) -> dict[str, list[str]]:
    areas = communities.reset_index()
    touching = areas.sjoin(areas, lsuffix=None).query("id != id_right")
    return {place_id: sorted(ids) for place_id, ids in touching.groupby("id")["id_right"]}
