// Heat measured on the ground and not in pixels, so that a colour means the same number at every zoom.

import { JAMAICA } from "./basemap.js";

const CELL = 0.0025; // degrees, about 270 m
const KM_PER_DEGREE = 108; // between a degree of latitude and one of longitude, at Jamaica
const FAINTEST = 0.3;
const AREA = JAMAICA.pad(0.12);
const [WEST, SOUTH] = [AREA.getWest(), AREA.getSouth()];
const COLUMNS = Math.ceil((AREA.getEast() - WEST) / CELL);
const ROWS = Math.ceil((AREA.getNorth() - SOUTH) / CELL);

/** Each point adds its whole value where it stands, falling smoothly to nothing at `radius` km. */
function surface(points, radius) {
  const grid = new Float32Array(COLUMNS * ROWS);
  const reach = radius / KM_PER_DEGREE / CELL;
  for (const [lat, lon, value] of points) {
    const [x, y] = [(lon - WEST) / CELL, (lat - SOUTH) / CELL];
    for (let row = Math.max(Math.ceil(y - reach), 0); row <= Math.min(y + reach, ROWS - 1); row++) {
      for (let column = Math.max(Math.ceil(x - reach), 0); column <= Math.min(x + reach, COLUMNS - 1); column++) {
        const nearness = 1 - ((column - x) ** 2 + (row - y) ** 2) / reach ** 2;
        if (nearness > 0) grid[row * COLUMNS + column] += value * nearness ** 3;
      }
    }
  }
  return grid;
}

function rgba(shade) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--shade-${shade}`).trim();
  const bytes = Uint8Array.of(...[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)), 255);
  return new Uint32Array(bytes.buffer)[0];
}

export function heatLayer({ points, radius, bands }) {
  const grid = surface(points, radius);
  const limits = bands.map(({ least }) => (least > 1 ? least - 0.5 : FAINTEST)); // the legend's numbers are rounded
  const colours = bands.map((band) => rgba(band.shade));
  const layer = L.gridLayer({ pane: "shading", className: "heat", bounds: AREA });

  layer.createTile = ({ x, y, z }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
    const image = new ImageData(256, 256);
    const pixels = new Uint32Array(image.data.buffer);
    const at = (left, top) => L.CRS.EPSG3857.pointToLatLng(L.point(x * 256 + left, y * 256 + top), z);
    const first = (at(0.5, 0).lng - WEST) / CELL;
    const pitch = (at(1, 0).lng - at(0, 0).lng) / CELL;
    for (let top = 0; top < 256; top++) {
      const row = (at(0, top + 0.5).lat - SOUTH) / CELL;
      if (row < 0 || row >= ROWS - 1) continue;
      for (let left = 0; left < 256; left++) {
        const column = first + left * pitch;
        if (column < 0 || column >= COLUMNS - 1) continue;
        const cell = (row | 0) * COLUMNS + (column | 0);
        const across = column - (column | 0);
        const below = grid[cell] + (grid[cell + 1] - grid[cell]) * across;
        const above = grid[cell + COLUMNS] + (grid[cell + COLUMNS + 1] - grid[cell + COLUMNS]) * across;
        const value = below + (above - below) * (row - (row | 0));
        for (let band = 0; value >= limits[band]; band++) pixels[top * 256 + left] = colours[band];
      }
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
    return canvas;
  };
  return layer;
}
