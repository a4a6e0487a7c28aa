// Unpacks what the page carries: gzipped, base64-coded arrays and JSON.

async function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

const unpackJson = async (text) => JSON.parse(new TextDecoder().decode(await unpack(text)));
const unpackWholes = async (text) => new Int32Array(await unpack(text));

// A column of items or text holds codes into `labels`; row i has those from offsets[i] on.
async function unpackColumn({ values, offsets, ...column }) {
  if (!offsets) return { ...column, values: new Float64Array(await unpack(values)) };
  return { ...column, codes: await unpackWholes(values), offsets: await unpackWholes(offsets) };
}

// The rows of one result.
class Sheet {
  static async unpack(view) {
    const [labels, ids, groups] = await Promise.all([view.labels, view.ids, view.groups].map(unpackJson));
    const columns = await Promise.all(view.columns.map(unpackColumn));
    const sheet = Object.assign(new Sheet(), view, { labels, columns, ids: new Map(ids), groups: new Map(groups) });
    sheet.isRules = sheet.has("antecedent") && sheet.has("consequent");
    sheet.itemColumns = columns.filter(({ name, style }) => style === "items" || name === "item");
    sheet.rows = Array.from({ length: view.length }, (_, row) => row);
    return sheet;
  }

  column(name) {
    return this.columns.find((column) => column.name === name);
  }

  has(name) {
    return this.column(name) !== undefined;
  }

  codesAt({ codes, offsets }, row) {
    return codes.subarray(offsets[row], offsets[row + 1]);
  }

  value(column, row) {
    if (column.values) return column.values[row];
    const labels = Array.from(this.codesAt(column, row), (code) => this.labels[code]);
    return column.style === "items" ? labels : (labels[0] ?? null);
  }

  record(row) {
    return Object.fromEntries(this.columns.map((column) => [column.name, this.value(column, row)]));
  }

  // How many of these rows have each value of a column of text.
  tally(name, rows = this.rows) {
    const column = this.column(name), tally = new Map();
    for (const row of rows) {
      const value = column.offsets[row] < column.offsets[row + 1] ? this.labels[column.codes[column.offsets[row]]] : null;
      tally.set(value, (tally.get(value) ?? 0) + 1);
    }
    return tally;
  }

  // Labels are in ascending order, so codes sort as they do.
  comparer({ values, codes, offsets }, sign) {
    if (values) return (a, b) => sign * (values[a] - values[b]) || Number.isNaN(values[a]) - Number.isNaN(values[b]);
    return (a, b) => {
      let i = offsets[a], j = offsets[b];
      for (; i < offsets[a + 1] && j < offsets[b + 1]; i++, j++) {
        if (codes[i] !== codes[j]) return sign * (codes[i] - codes[j]);
      }
      return sign * (offsets[a + 1] - i - (offsets[b + 1] - j));
    };
  }
}
