// What the browser keeps. A school may have forbidden it, and then it lasts only for this page.

/** @param {() => Storage} open */
function shelf(open) {
  /** @type {Map<string, string>} */
  const fallback = new Map();
  return {
    /** @param {string} key */
    read(key) {
      try {
        return open().getItem(`insiemi.${key}`) ?? "";
      } catch {
        return fallback.get(key) ?? "";
      }
    },
    /** @param {string} key @param {string} value */
    write(key, value) {
      try {
        open().setItem(`insiemi.${key}`, value);
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const ofTab = shelf(() => sessionStorage);
export const ofDevice = shelf(() => localStorage);
