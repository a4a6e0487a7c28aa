// Unpacks what the page carries: gzipped, base64-coded arrays and JSON.

async function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

async function unpackJson(text) {
  return JSON.parse(new TextDecoder().decode(await unpack(text)));
}

// A column of items or text holds codes into `labels`; row i has those from offsets[i] on.
async function unpackColumn({ values, offsets, ...column }) {
  if (column.kind === "number") return { ...column, values: new Float64Array(await unpack(values)) };
  const [codes, starts] = await Promise.all([unpack(values), unpack(offsets)]);
  return { ...column, codes: new Int32Array(codes), offsets: new Int32Array(starts) };
}

class Sheet {
  static async unpack({ labels, columns, ...view }) {
    return Object.assign(new Sheet(), view, {
      labels: await unpackJson(labels),
      columns: await Promise.all(columns.map(unpackColumn)),
    });
  }

  column(name) {
    return this.columns.find((column) => column.name === name);
  }

  ofKind(kind) {
    return this.columns.filter((column) => column.kind === kind);
  }

  value({ kind, values, codes, offsets }, row) {
    if (kind === "number") return values[row];
    const labels = Array.from(codes.subarray(offsets[row], offsets[row + 1]), (code) => this.labels[code]);
    return kind === "items" ? labels : (labels[0] ?? null);
  }

  record(row) {
    return Object.fromEntries(this.columns.map((column) => [column.name, this.value(column, row)]));
  }

  // Labels are in ascending order, so codes sort as they do.
  comparer({ kind, values, codes, offsets }, sign) {
    if (kind === "number") {
      return (a, b) => sign * (values[a] - values[b]) || Number.isNaN(values[a]) - Number.isNaN(values[b]);
    }
    return (a, b) => {
      let i = offsets[a], j = offsets[b];
      for (; i < offsets[a + 1] && j < offsets[b + 1]; i++, j++) {
        if (codes[i] !== codes[j]) return sign * (codes[i] - codes[j]);
      }
      return sign * (offsets[a + 1] - i - (offsets[b + 1] - j));
    };
  }
}
