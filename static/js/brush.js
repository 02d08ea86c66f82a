// Choosing dates by dragging across the timeline. A click chooses one column.

import { el } from "./dom.js";

const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export function brush(container, choose) {
  container.addEventListener("pointerdown", (down) => {
    const area = down.target.closest(".brush");
    if (!area || down.button) return;
    const spans = JSON.parse(area.dataset.spans);
    const plot = area.querySelector(".plot");
    const { left, width } = plot.getBoundingClientRect();
    const column = ({ clientX }) => Math.max(0, Math.min(spans.length - 1, Math.floor(((clientX - left) / width) * spans.length)));
    const band = el("div", { class: "brush-band" });
    const hint = container.querySelector(".brush-hint");
    const prompt = hint.textContent;
    let from, to;

    const stretch = (event) => {
      const [first, last] = [column(down), column(event)].sort((a, b) => a - b);
      [from, to] = [spans[first][0], spans[last][1]];
      band.style.left = `${plot.getBoundingClientRect().left - area.getBoundingClientRect().left + (first * width) / spans.length}px`;
      band.style.width = `${((last - first + 1) * width) / spans.length}px`;
      hint.textContent = dates.formatRange(new Date(from), new Date(to));
    };
    area.append(band);
    area.setPointerCapture(down.pointerId);
    stretch(down);
    area.onpointermove = stretch;
    area.onpointerup = area.onpointercancel = ({ type }) => {
      area.onpointermove = area.onpointerup = area.onpointercancel = null;
      band.remove();
      hint.textContent = prompt;
      if (type === "pointerup") choose({ from, to });
    };
  });
}
