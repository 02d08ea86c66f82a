// Suggestions under the search box: places, however they are spelt, and then the words as a subject.

import { el, getJson } from "./dom.js";

export function suggest(input, choose) {
  const list = el("ul", { id: "suggestions", class: "suggestions plain", role: "listbox", "aria-label": "Suggestions", hidden: true });
  input.parentElement.append(list);
  for (const [name, value] of Object.entries({ role: "combobox", "aria-controls": list.id, "aria-autocomplete": "list" })) {
    input.setAttribute(name, value);
  }
  let options = [];
  let active = -1;
  let asking;

  function show(next, at = -1) {
    [options, active] = [next, at];
    list.replaceChildren(
      ...options.map(({ name, where }, index) =>
        el("li", { id: `suggestion-${index}`, role: "option", "aria-selected": String(index === active) }, el("b", {}, name), " ", el("span", { class: "hint" }, where)),
      ),
    );
    list.hidden = !options.length;
    input.setAttribute("aria-expanded", !list.hidden);
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `suggestion-${active}`);
  }

  function close() {
    asking?.abort();
    show([]);
  }

  function pick(changes) {
    close();
    input.value = "";
    if (matchMedia("(pointer: coarse)").matches) input.blur(); // put the keyboard away
    choose(changes);
  }

  input.addEventListener("input", async () => {
    asking?.abort();
    const words = input.value.trim();
    if (words.length < 2) return close();
    const { signal } = (asking = new AbortController());
    const places = await getJson(`/data/places?${new URLSearchParams({ name: words })}`, { signal }).catch(() => []);
    if (signal.aborted) return;
    show([
      ...places.map((place) => ({ ...place, changes: { find: place.id } })),
      { name: `“${words}”`, where: "Search the news", changes: { q: words, show: "mentions", spot: null, measure: null } },
    ]);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length) show(options, active < 0 && step < 0 ? options.length - 1 : (active + step + options.length) % options.length);
    else if (event.key === "Enter" && input.value.trim()) pick(options[active]?.changes ?? { find: input.value });
    else if (event.key === "Escape" && options.length) close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keep the focus, and so the list
  list.addEventListener("click", ({ target }) => {
    const option = options[[...list.children].indexOf(target.closest("li"))];
    if (option) pick(option.changes);
  });
  close();
}
