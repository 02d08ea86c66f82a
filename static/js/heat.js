// Heat measured on the ground and not in pixels, so that a colour means the same number at every zoom.

import { JAMAICA, ringsOf } from "./basemap.js";

const KM_PER_DEGREE = 108; // between a degree of latitude and one of longitude, at Jamaica
const REACH = 12; // cells of the grid in one radius
const FAINTEST = 0.3;
const TILE = 256;
const AREA = JAMAICA.pad(0.12);

/** Each point adds its whole value where it stands, falling smoothly to nothing at `radius` km. */
class Surface {
  constructor(points, radius) {
    this.cell = radius / KM_PER_DEGREE / REACH;
    const columns = (this.columns = Math.ceil(this.x(AREA.getEast())));
    const rows = (this.rows = Math.ceil(this.y(AREA.getNorth())));
    const grid = (this.grid = new Float32Array(columns * rows));
    // The first and last warm column of each row, so that painting can skip the sea.
    const first = (this.first = new Int32Array(rows).fill(columns));
    const last = (this.last = new Int32Array(rows));
    for (const [lat, lon, value] of points) {
      const [x, y] = [this.x(lon), this.y(lat)];
      const [west, east] = [Math.max(Math.ceil(x - REACH), 0), Math.min(Math.floor(x + REACH), columns - 1)];
      for (let row = Math.max(Math.ceil(y - REACH), 0); row <= Math.min(y + REACH, rows - 1); row++) {
        first[row] = Math.min(first[row], west);
        last[row] = Math.max(last[row], east);
        for (let column = west; column <= east; column++) {
          const near = 1 - ((column - x) * (column - x) + (row - y) * (row - y)) / (REACH * REACH);
          if (near > 0) grid[row * columns + column] += value * near * near * near;
        }
      }
    }
  }

  x = (lon) => (lon - AREA.getWest()) / this.cell;
  y = (lat) => (lat - AREA.getSouth()) / this.cell;
}

/** Colours one line of pixels, which starts at column `edge` of the grid. Says whether it coloured any. */
function paintLine(pixels, { grid, columns, rows, first, last }, edge, pitch, y, limits, colours) {
  if (y < 0 || y >= rows - 1) return false;
  const start = (y | 0) * columns;
  const up = y - (y | 0);
  let painted = false;
  const from = Math.max(Math.ceil((Math.min(first[y | 0], first[(y | 0) + 1]) - edge) / pitch), 0);
  const to = Math.min((Math.min(Math.max(last[y | 0], last[(y | 0) + 1]), columns - 2) - edge) / pitch, TILE - 1);
  for (let pixel = from; pixel <= to; pixel++) {
    const x = edge + pixel * pitch;
    const cell = start + (x | 0);
    const left = grid[cell] + (grid[cell + columns] - grid[cell]) * up;
    const right = grid[cell + 1] + (grid[cell + columns + 1] - grid[cell + 1]) * up;
    const value = left + (right - left) * (x - (x | 0));
    if (value < limits[0]) continue;
    let band = limits.length - 1;
    while (value < limits[band]) band--;
    pixels[pixel] = colours[band];
    painted = true;
  }
  return painted;
}

function rgba(shade) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--shade-${shade}`).trim();
  const bytes = Uint8Array.of(...[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)), 255);
  return new Uint32Array(bytes.buffer)[0];
}

export function heatLayer({ points, radius, bands }) {
  const surface = new Surface(points, radius);
  // The legend's numbers are rounded.
  const limits = Float32Array.from(bands, ({ least }) => (least > 1 ? least - 0.5 : FAINTEST));
  const colours = Uint32Array.from(bands, ({ shade }) => rgba(shade));
  const layer = L.gridLayer({ pane: "shading", className: "heat", bounds: AREA, updateWhenZooming: false });
  const image = new ImageData(TILE, TILE);
  const pixels = new Uint32Array(image.data.buffer);

  layer.createTile = ({ x, y, z }) => {
    const corner = (across, down) => L.CRS.EPSG3857.pointToLatLng(L.point((x + across) * TILE, (y + down) * TILE), z);
    const [from, to] = [corner(0, 0), corner(1, 1)];
    const left = surface.x(from.lng);
    const pitch = (surface.x(to.lng) - left) / TILE;
    let painted = false;
    pixels.fill(0);
    for (let line = 0; line < TILE; line++) {
      const row = surface.y(corner(0, (line + 0.5) / TILE).lat);
      painted |= paintLine(pixels.subarray(line * TILE), surface, left + pitch / 2, pitch, row, limits, colours);
    }
    if (!painted) return document.createElement("div");
    const canvas = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
    canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0); // which spares a weak GPU
    return canvas;
  };
  return layer;
}

/** The sea, painted again over the heat that spreads past the coast. */
export function seaOver(parishes) {
  const sea = AREA.pad(0.2);
  const edge = [sea.getSouthWest(), sea.getNorthWest(), sea.getNorthEast(), sea.getSouthEast()];
  return L.polygon([edge, ...ringsOf(parishes)], { pane: "communities", className: "sea", interactive: false, smoothFactor: 0.5 });
}
