// The search box, the selectors, the limits on measures, and the chips that say what is in force.

const SIDES = new Map([["antecedent", "Left side"], ["consequent", "Right side"]]);
const MOST_OPEN_LIMITS = 4;

class Controls {
  constructor(answer) {
    const { sheet } = answer.filters;
    this.answer = answer;
    [this.search, this.side] = [answer.part(".search"), answer.part(".side")];
    this.search.oninput = () => state.set({ search: this.search.value || null }, { typed: true });
    this.side.onchange = () => state.set({ side: this.side.value || null });
    this.side.hidden = !sheet.isRules;
    answer.part(".clear").onclick = () => {
      for (const { inputs } of this.limits) for (const input of inputs) input.value = "";
      state.set(answer.filters.clearing());
      answer.part(".status").focus({ preventScroll: true });
    };
    this.selectors = [sheet.group, "change"].filter((name) => sheet.column(name)?.codes).map((name) => this.selector(name));
    this.limits = sheet.columns.filter(({ values, shown }) => values && shown).map((column) => this.limit(column));
    answer.part("details").open = this.limits.length <= MOST_OPEN_LIMITS && innerWidth > 600;
    answer.part("details").hidden = !this.limits.length;
  }

  selector(name) {
    const select = element("select", { onchange: () => state.set({ [this.answer.filters.pickKey(name)]: select.value || null }) });
    this.answer.part(".selectors").append(element("label", {}, element("span", {}, heading(name)), select));
    return { name, select };
  }

  limit(column) {
    const factor = isPercent(column) ? 100 : 1;
    const title = heading(column.name) + (column.style === "points" ? ", pts" : factor > 1 ? ", %" : "");
    const read = (input) => {
      const value = typedNumber(input.value);
      return Number.isFinite(value) ? rescaled(value, 1 / factor) : undefined;
    };
    const inputs = ["min", "max"].map((end) => element("input", {
      placeholder: end, ariaLabel: `${title} ${end}`, autocomplete: "off",
      inputMode: column.values.some((value) => value < 0) ? "text" : "decimal",
      oninput: () => state.set(this.answer.filters.limiting(column.name, inputs.map(read)), { typed: true }),
    }));
    this.answer.part(".limits").append(element("fieldset", {}, element("legend", {}, title), ...inputs));
    return { name: column.name, factor, inputs, read };
  }

  show(filters) {
    if (this.search.value !== filters.text) this.search.value = filters.text;
    this.side.value = filters.side;
    for (const selector of this.selectors) showOptions(selector, filters);
    const unread = [];
    for (const { name, factor, inputs, read } of this.limits) {
      inputs.forEach((input, end) => {
        const inForce = filters.limits.get(name)?.[end];
        if (read(input) !== inForce) input.value = inForce === undefined ? "" : rescaled(inForce, factor);
        input.ariaInvalid = Number.isNaN(typedNumber(input.value));
        if (input.ariaInvalid === "true") unread.push(`“${input.value}” is not a number, so it limits nothing.`);
      });
    }
    this.answer.part(".hint").textContent = [...searchHints(filters), ...unread].join(" ");
    this.answer.part(".chips").replaceChildren(...this.chips(filters));
    this.answer.part(".clear").hidden = !(filters.isActive || filters.side || unread.length);
  }

  *chips(filters) {
    const { sheet } = filters;
    const chip = (changes, ...content) => {
      const made = button("chip", () => {
        state.set(changes);
        this.answer.part(".status").focus({ preventScroll: true }); // the chip itself is about to go
      }, ...content);
      return Object.assign(made, { ariaLabel: `Remove ${made.textContent}` });
    };
    const side = filters.side ? `${SIDES.get(filters.side)} has ` : "";
    if (filters.terms.length) yield Object.assign(chip({ search: null }, `${side}“${filters.text}”`), { className: "chip printed" });
    for (const item of filters.items) yield chip({ item: filters.items.filter((other) => other !== item) }, side, ...named(sheet, item));
    for (const [name, value] of filters.picks) {
      const text = Array.isArray(value) ? value.join(", ") || "empty" : orNone(value);
      yield chip(filters.picking({ [name]: undefined }), SIDES.has(name) ? `${SIDES.get(name)} is ${text}` : `${heading(name)}: ${text}`);
    }
    for (const [name, ends] of filters.limits) {
      const column = sheet.column(name);
      const [least, most] = ends.map((end) => (end === undefined ? "" : isPercent(column) ? `${rescaled(end, 100)}%` : String(end)));
      const range = least && most ? `${least} to ${most}` : least ? `at least ${least}` : `at most ${most}`;
      yield chip(filters.limiting(name, []), `${heading(name)} ${range}`);
    }
    if (filters.items.length) yield tabLink("product", {}, "Product view");
  }
}

function showOptions({ name, select }, filters) {
  const { sheet } = filters;
  if (select.sheet !== sheet) {
    const tally = sheet.tally(name);
    const values = new Set([...(name === sheet.group ? sheet.groups.keys() : []), ...tally.keys()]);
    const amount = (value) => (tally.has(value) ? counted(tally.get(value), sheet.noun) : `no ${plural(sheet.noun)}`);
    select.replaceChildren(new Option("All", ""));
    for (const value of values) select.append(new Option(`${orNone(value)} (${amount(value)})`, JSON.stringify(value)));
    select.sheet = sheet;
  }
  select.value = filters.picks.has(name) ? JSON.stringify(filters.picks.get(name)) : "";
}

function searchHints(filters) {
  const quoted = (terms) => joined(terms.map((term) => `“${term}”`));
  const unknown = filters.terms.filter((term) => !filters.isKnown(term));
  if (unknown.length) return [`Nothing here is called ${quoted(unknown)}.`];
  if (filters.terms.length === searchTerms(filters.text).length) return [];
  return [`Looking for each of ${quoted(filters.terms)}. Put a comma between two items to be exact.`];
}
