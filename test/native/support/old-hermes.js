// What React Native and its current Hermes provide, and the bare VM of 2022 does not.
/* global unicodeProperties */

Symbol.asyncIterator ??= Symbol.for('asyncIterator');

for (const { prototype } of [Array, String]) {
  const at = function (index) {
    return this[index < 0 ? this.length + index : index];
  };
  Object.defineProperty(prototype, 'at', { value: at });
}

Object.defineProperty(Array.prototype, 'toReversed', {
  value() {
    return [...this].reverse();
  },
});

// Babel rewrites `\p{…}` in literals, but cannot in a pattern that is put together at run time.
globalThis.RegExp = new Proxy(RegExp, {
  construct(Native, [pattern, flags]) {
    if (typeof pattern !== 'string') return new Native(pattern, flags);
    let isInClass = false;
    const expanded = pattern.replace(/\\p\{([\w=]+)\}|\\.|[[\]]/g, (token, name) => {
      if (name) return isInClass ? unicodeProperties[name] : `[${unicodeProperties[name]}]`;
      if (token.length === 1) isInClass = token === '[';
      return token;
    });
    return new Native(expanded, flags);
  },
});

// Like React Native's own, it takes any text for an address.
globalThis.URL = function () {};

globalThis.performance = { now: Date.now };
globalThis.crypto = {
  getRandomValues: (array) =>
    Object.assign(
      array,
      array.map(() => Math.random() * 256),
    ),
};

const clearStrictly = clearTimeout;
globalThis.clearTimeout = (timer) => typeof timer === 'number' && clearStrictly(timer);

// These runs neither wait for an interval nor abort anything.
globalThis.setInterval = () => 0;
globalThis.clearInterval = () => {};
globalThis.AbortController = function () {
  this.signal = { aborted: false, addEventListener() {}, removeEventListener() {} };
  this.abort = () => {};
};
