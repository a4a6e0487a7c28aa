// The Hasse diagram, and beside it the chosen itemset with its neighbours as buttons.

const MOST_LISTED = 30;

async function showLattice(spec, unit) {
  const values = (name) => spec.data.find((source) => source.name === name).values;
  const sets = values("sets").filter((point) => point.items).sort((a, b) => a.id - b.id);
  const covers = values("covers").filter((cover) => cover.bottom === cover.superset);
  const focus = spec.signals.find((signal) => signal.name === "focus");
  const figure = document.querySelector("#lattice figure");
  const name = (items) => items.join(", ") || "(no items)";
  let view;

  async function choose(id) {
    describe(sets[id]);
    if (!view || focus.value !== null) {
      if (focus.value !== null) focus.value = id;
      view?.finalize();
      view = await draw(figure, structuredClone(spec));
      view.addEventListener("click", (_, item) => item?.datum?.items && choose(item.datum.id));
    }
    await view.signal("chosen", id).runAsync();
  }

  function list(title, entries) {
    const buttons = entries.slice(0, MOST_LISTED).map(([id, text]) => {
      const onclick = () => choose(id).then(() => $("closed-found").focus({ preventScroll: true }));
      return element("button", { onclick }, text, element("span", {}, whole(sets[id].count)));
    });
    const part = entries.length > MOST_LISTED ? `: the first ${MOST_LISTED} of ${whole(entries.length)}` : "";
    return entries.length ? [element("h4", {}, title + part), ...buttons] : [];
  }

  function describe({ id, items, count, support }) {
    const above = covers.filter((cover) => cover.superset === id);
    const below = covers.filter((cover) => cover.subset === id);
    const rules = [...below, ...above].filter((cover) => cover.is_rule).map(({ subset, superset, added }) => {
      const { items: antecedent, count: antecedent_count } = sets[subset];
      const rule = { antecedent, consequent: added, count: sets[superset].count, antecedent_count };
      return element("p", {}, ruleInWords(rule, unit));
    });
    $("closed-found").replaceChildren(
      element("p", {}, element("strong", {}, name(items)), ` in ${counted(count, unit)} (${percent(support)})`),
      ...list("Smaller itemsets", above.map((cover) => [cover.subset, `− ${name(cover.added)}`])),
      ...list("Larger itemsets", below.map((cover) => [cover.superset, `+ ${name(cover.added)}`])),
      ...(rules.length ? [element("h4", {}, "Rules on its edges"), ...rules] : []),
    );
  }

  $("closed-search").oninput = ({ target }) => {
    const terms = searchTerms(target.value);
    const holds = ({ items }) => terms.every((term) => items.some((item) => item.toLowerCase().includes(term)));
    const found = list("Matches", sets.filter(holds).map(({ id, items }) => [id, name(items)]));
    $("closed-found").replaceChildren(...(found.length ? found : [element("p", {}, "No closed itemset here holds these.")]));
  };
  await choose(focus.value ?? 0);
}
