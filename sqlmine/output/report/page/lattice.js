// The Hasse diagram, and below it the chosen itemset with its neighbours as buttons.

const MOST_LISTED = 30;

function openLattice(spec, unit) {
  const values = (name) => spec.data.find((source) => source.name === name).values;
  const sets = values("sets").filter((point) => point.items).sort((a, b) => a.id - b.id);
  const covers = values("covers").filter((cover) => cover.bottom === cover.superset);
  const start = spec.signals.find((signal) => signal.name === "focus").value; // null if all is drawn
  const figure = document.querySelector("#lattice figure"), found = document.getElementById("closed-found");
  const name = (items) => items.join(", ") || "(no items)";
  let zoom = 1;

  async function show() {
    const { id } = sets[parseInt(state.keys.get("set"))] ?? sets[start ?? 0];
    describe(sets[id]);
    const view = await draw(figure, spec, { chosen: id, focus: start === null ? null : id });
    view.addEventListener("click", (_, item) => item?.datum?.items && state.set({ set: item.datum.id }));
    scale();
  }

  function scale() {
    const picture = figure.querySelector("svg"), scroller = figure.querySelector(".scroller");
    picture.style.width = `${zoom * picture.viewBox.baseVal.width}px`;
    scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2;
  }

  function list(title, entries) {
    const buttons = entries.slice(0, MOST_LISTED).map(([id, text]) => {
      const choose = () => {
        state.set({ set: id });
        found.focus({ preventScroll: true });
      };
      return button("", choose, text, element("span", {}, whole(sets[id].count)));
    });
    const part = entries.length > MOST_LISTED ? `: the first ${MOST_LISTED} of ${whole(entries.length)}` : "";
    return entries.length ? [element("div", {}, element("h4", {}, title + part), ...buttons)] : [];
  }

  function describe({ id, items, count, support }) {
    const above = covers.filter((cover) => cover.superset === id);
    const below = covers.filter((cover) => cover.subset === id);
    const rules = [...below, ...above].filter((cover) => cover.is_rule).map(({ subset, superset, added }) => {
      const { items: antecedent, count: antecedent_count } = sets[subset];
      const rule = { antecedent, consequent: added, count: sets[superset].count, antecedent_count };
      return element("p", {}, ruleInWords(rule, unit, Infinity));
    });
    found.replaceChildren(
      element("p", {}, element("strong", {}, name(items)), ` in ${counted(count, unit)} (${percent(support)})`),
      ...list("Smaller itemsets", above.map((cover) => [cover.subset, `− ${name(cover.added)}`])),
      ...list("Larger itemsets", below.map((cover) => [cover.superset, `+ ${name(cover.added)}`])),
      ...(rules.length ? [element("div", {}, element("h4", {}, "Rules on its edges"), ...rules)] : []),
    );
  }

  document.getElementById("closed-search").oninput = ({ target }) => {
    const terms = searchTerms(target.value);
    const holds = ({ items }) => terms.every((term) => items.some((item) => item.toLowerCase().includes(term)));
    const matches = list("Matches", sets.filter(holds).map(({ id, items }) => [id, name(items)]));
    found.replaceChildren(...(matches.length ? matches : [element("p", {}, "No closed itemset here holds these.")]));
  };
  for (const control of figure.querySelectorAll("[data-zoom]")) {
    control.onclick = () => {
      zoom = Math.max(0.25, Math.min(4, zoom * control.dataset.zoom));
      scale();
    };
  }
  return { show };
}
