// The packages that the manual's samples import, and that these tests do not install.
declare module 'react-native-get-random-values';
declare module 'expo/fetch' {
  export const fetch: typeof globalThis.fetch;
}
