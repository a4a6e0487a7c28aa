// All that the reader has chosen. It lives in the address, so a reload or a shared link keeps it.
//
// `tab`, `search`, `side`, `item` and `in.<group column>` hold for the whole page. The keys of one
// answer start with its number, as in `1.min.lift`, `1.is.change` and `1.sort`.

const state = {
  keys: new URLSearchParams(location.hash.slice(1)),
  changed: () => {},

  // A value of null removes a key, and an array repeats it.
  address(changes) {
    const keys = new URLSearchParams(this.keys);
    for (const [key, value] of Object.entries(changes)) {
      keys.delete(key);
      for (const one of [value ?? []].flat()) keys.append(key, one);
    }
    return `#${keys}`;
  },

  // The browser's Back undoes a step, but not each letter that is typed.
  set(changes, { typed = false } = {}) {
    const address = this.address(changes);
    this.keys = new URLSearchParams(address.slice(1));
    this.changed();
    history[typed ? "replaceState" : "pushState"](null, "", new URL(address, location.href));
  },
};

addEventListener("hashchange", () => {
  state.keys = new URLSearchParams(location.hash.slice(1));
  state.changed();
});
