// What the state asks of one sheet. The controls, the charts and the table all go through this.

const searchTerms = (text) => text.toLowerCase().split(",").map((term) => term.trim()).filter(Boolean);

// A test for the rows that hold, in one of these columns, a label that fits.
function holding(sheet, columns, fits) {
  const wanted = Uint8Array.from(sheet.labels, fits);
  return (row) => columns.some(({ codes, offsets }) => {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) if (wanted[codes[i]]) return true;
    return false;
  });
}

// A test for the rows that have just this text, or just these items.
function equalling(sheet, column, value) {
  const wanted = [value ?? []].flat().map((label) => sheet.labels.indexOf(label));
  const { codes, offsets } = column;
  return (row) => offsets[row + 1] - offsets[row] === wanted.length && wanted.every((code, i) => codes[offsets[row] + i] === code);
}

class Filters {
  constructor(answer, sheet) {
    Object.assign(this, { answer, sheet });
    this.text = state.keys.get("search") ?? "";
    this.items = sheet.itemColumns.length ? state.keys.getAll("item") : [];
    const side = state.keys.get("side");
    this.side = sheet.isRules && ["antecedent", "consequent"].includes(side) ? side : "";
    this.terms = searchTerms(this.text).flatMap((term) => (this.isKnown(term) ? term : term.split(/\s+/)));
    this.picks = new Map(); // column -> the value that it must have
    this.limits = new Map(); // column -> [least, most], either of which may be undefined
    for (const { name, values } of sheet.columns) {
      const limits = this.limitKeys(name).map((key) => parseFloat(state.keys.get(key))).map((n) => (Number.isNaN(n) ? undefined : n));
      if (values && limits.some((limit) => limit !== undefined)) this.limits.set(name, limits);
      const pick = values ? undefined : parsedPick(state.keys.get(this.pickKey(name)));
      if (pick !== undefined) this.picks.set(name, pick);
    }
  }

  key(name) {
    return `${this.answer}.${name}`;
  }

  pickKey(name) {
    return name === this.sheet.group ? `in.${name}` : this.key(`is.${name}`);
  }

  limitKeys(name) {
    return [this.key(`min.${name}`), this.key(`max.${name}`)];
  }

  mentions(term) {
    return (label) => label.toLowerCase().includes(term) || this.sheet.ids.get(label)?.toLowerCase() === term;
  }

  isKnown(term) {
    return this.sheet.labels.some(this.mentions(term));
  }

  get isActive() {
    return this.terms.length + this.items.length + this.picks.size + this.limits.size > 0;
  }

  // The changes of state that pick these values, or let go of them where they are undefined.
  picking(values) {
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [this.pickKey(name), JSON.stringify(value)]));
  }

  limiting(name, ends) {
    return Object.fromEntries(this.limitKeys(name).map((key, end) => [key, ends[end]]));
  }

  clearing() {
    const keys = ["search", "side", "item", ...this.sheet.columns.flatMap(({ name }) => [this.pickKey(name), ...this.limitKeys(name)])];
    return Object.fromEntries(keys.map((key) => [key, null]));
  }

  // Picking again lets go.
  togglePicks(values) {
    const changes = this.picking(values);
    const again = Object.entries(changes).every(([key, value]) => state.keys.get(key) === value);
    state.set(again ? Object.fromEntries(Object.keys(changes).map((key) => [key, null])) : changes);
  }

  toggleItem(label) {
    const others = this.items.filter((item) => item !== label);
    state.set({ item: others.length < this.items.length ? others : [...others, label] });
  }

  // The rows that pass, in the result's order.
  rows() {
    const { sheet } = this;
    const among = (columns) => (this.side ? [sheet.column(this.side)] : columns);
    const tests = [
      ...Array.from(this.limits, ([name, [least = -Infinity, most = Infinity]]) => {
        const { values } = sheet.column(name);
        return (row) => values[row] >= least && values[row] <= most;
      }),
      ...Array.from(this.picks, ([name, value]) => equalling(sheet, sheet.column(name), value)),
      ...this.items.map((item) => holding(sheet, among(sheet.itemColumns), (label) => label === item)),
      ...this.terms.map((term) => holding(sheet, among(sheet.columns.filter(({ codes, shown }) => codes && shown)), this.mentions(term))),
    ];
    return sheet.rows.filter((row) => tests.every((test) => test(row)));
  }
}

// A link that was cut short may hold anything.
function parsedPick(text) {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}
