// Chooses a chart's marks among the rows that pass the filters, as `charts/marks.py` does for `plot`.
// A chart's `position` and `key` list the rows that it may draw, the best first.

function chooseMarks(sheet, chart, passes, most) {
  const choose = chart.marks.keep === "links" ? chooseLinks : chooseRows;
  const { chosen, total } = choose(sheet, chart, passes, most ?? Infinity);
  const fields = Object.entries(chart.marks.fields).map(([field, name]) => [field, sheet.column(name)]);
  for (const mark of chosen) {
    for (const [field, column] of fields) mark[field] = sheet.value(column, mark.position);
  }
  return { chosen, total };
}

function chooseRows(_, { position, key, marks }, passes, most) {
  const firsts = new Map(), chosen = [];
  position.forEach((row, i) => {
    if (!passes[row]) return;
    let first = firsts.get(key[i]);
    if (!first) firsts.set(key[i], (first = { position: row, rank: firsts.size + 1, rows: 0 }));
    first.rows++;
    if (first.rank > most) return;
    if (first.rows === 1) chosen.push(first);
    else if (marks.keep === "every") chosen.push({ position: row, rank: first.rank });
  });
  return { chosen, total: firsts.size };
}

function chooseLinks(sheet, { position, marks }, passes, most) {
  const [left, right] = [sheet.column("antecedent"), sheet.column("consequent")];
  const met = new Set(), leads = new Uint8Array(sheet.labels.length), links = new Map();
  const meet = (code) => {
    if (code === undefined || met.has(code)) return;
    met.add(code);
    leads[code] = met.size <= most;
  };
  const node = (code) => {
    const name = sheet.labels[code];
    return { name, id: sheet.ids.get(name) ?? null, place: marks.items.indexOf(name) };
  };
  for (const row of position) {
    if (!passes[row]) continue;
    const [sources, targets] = [sheet.codesAt(left, row), sheet.codesAt(right, row)];
    for (let i = 0; i < sources.length || i < targets.length; i++) {
      meet(sources[i]);
      meet(targets[i]);
    }
    for (const source of sources) {
      for (const target of leads[source] ? targets : []) {
        if (!leads[target]) continue;
        const pair = source * leads.length + target;
        if (!links.has(pair)) links.set(pair, { position: row, source: node(source), target: node(target), rows: 0 });
        links.get(pair).rows++;
      }
    }
  }
  return { chosen: [...links.values()], total: met.size };
}
