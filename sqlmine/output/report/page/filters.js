// What the reader has asked for. The controls, the charts and the table all go through this.

const searchTerms = (text) => text.toLowerCase().split(",").map((term) => term.trim()).filter(Boolean);

class Filters {
  terms = []; // parts of item names, each of which a row must hold
  side = ""; // the column that the terms search, or all
  picks = []; // [column or null, label]
  ranges = new Map(); // column -> [least, most]

  constructor(changed) {
    this.changed = changed;
  }

  search(text, side) {
    this.terms = searchTerms(text);
    this.side = side;
    this.changed();
  }

  isPicked([column, label]) {
    return this.picks.some((pick) => pick[0] === column && pick[1] === label);
  }

  // Picking again lets go. A column holds one pick at a time, while loose items add up.
  toggle(picks) {
    const again = picks.every((pick) => this.isPicked(pick));
    const gives = ([column, label]) => picks.some((pick) => pick[0] === column && (column || pick[1] === label));
    this.picks = [...this.picks.filter((pick) => !gives(pick)), ...(again ? [] : picks)];
    this.changed();
  }

  limit(name, least = -Infinity, most = Infinity) {
    if (least === -Infinity && most === Infinity) this.ranges.delete(name);
    else this.ranges.set(name, [least, most]);
    this.changed();
  }

  clear() {
    Object.assign(this, { terms: [], picks: [], ranges: new Map() });
    this.changed();
  }

  get active() {
    return this.terms.length + this.picks.length + this.ranges.size > 0;
  }

  // A test for rows of this sheet.
  matcher(sheet) {
    const holds = (name, fits) => {
      const columns = name ? [sheet.column(name)] : sheet.columns.filter((column) => column.kind !== "number");
      const wanted = Uint8Array.from(sheet.labels, fits);
      return (row) => columns.some(({ codes, offsets }) => {
        for (let i = offsets[row]; i < offsets[row + 1]; i++) if (wanted[codes[i]]) return true;
        return false;
      });
    };
    const tests = [
      ...Array.from(this.ranges, ([name, [least, most]]) => {
        const { values } = sheet.column(name);
        return (row) => values[row] >= least && values[row] <= most;
      }),
      ...this.picks.map(([name, label]) => holds(name, (other) => other === label)),
      ...this.terms.map((term) => holds(this.side, (label) => label.toLowerCase().includes(term))),
    ];
    return (row) => tests.every((test) => test(row));
  }
}
