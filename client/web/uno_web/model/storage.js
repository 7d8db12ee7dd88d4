/** What outlasts a reload. Where the browser refuses to store it, it lasts as long as the tab. */

/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(`uno ${key}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`uno ${key}`, value);
  } catch {
    unstored.set(key, value);
  }
}
