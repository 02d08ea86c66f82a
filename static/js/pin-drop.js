// A map on which to put one pin. The form's field holds the point, so either can be used.

import { createMap, dot } from "./basemap.js";

const element = document.getElementById("map");
const field = document.getElementById("point");
const { map, ready } = createMap(element);
const pin = dot([0, 0], { className: "dropped", size: 20, draggable: true, keyboard: false });

function pointOf(text = "") {
  const numbers = text.replaceAll("−", "-").match(/-?\d+(\.\d+)?/g)?.map(Number);
  const point = numbers?.length === 2 && L.latLng(numbers[0], -Math.abs(numbers[1]));
  return point && map.options.maxBounds.contains(point) ? point : null;
}

function drop(point) {
  pin.setLatLng(point).addTo(map);
  field.value = `${point.lat.toFixed(5)}, ${point.lng.toFixed(5)}`;
}

map.on("click", ({ latlng }) => drop(latlng));
pin.on("dragend", () => drop(pin.getLatLng()));
element.addEventListener("keydown", ({ key, target }) => key === "Enter" && target === element && drop(map.getCenter()));
field.addEventListener("input", () => {
  const point = pointOf(field.value);
  if (point) map.panInside(pin.setLatLng(point).addTo(map).getLatLng(), { padding: [40, 40] });
  else pin.remove();
});

const parishes = await ready;
const pinned = pointOf(field.value);
const centre = pinned ?? pointOf(element.dataset.around);
const parish = parishes.getLayers().find(({ feature }) => feature.properties.name === element.dataset.parish);
if (pinned) pin.setLatLng(pinned).addTo(map);
if (centre) map.setView(centre, 13, { animate: false });
else if (parish) map.fitBounds(parish.getBounds(), { animate: false });
element.dataset.ready = "";
