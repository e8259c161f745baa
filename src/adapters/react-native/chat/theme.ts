/** The chat's look. The names are those of the element's `--copilot-…` tokens. */
export interface ChatTheme {
  text: string;
  muted: string;
  background: string;
  /** Behind the user's messages and code. */
  surface: string;
  border: string;
  accent: string;
  /** Text and icons on `accent`. */
  onAccent: string;
  danger: string;
  radius: number;
  fontSize: number;
  /** The system's font, if unset. */
  font?: string;
  /** The system's fixed-width font, if unset. */
  fontMono?: string;
}

const SIZES = { radius: 12, fontSize: 16 };

export const THEMES: Record<'light' | 'dark', ChatTheme> = {
  light: {
    ...SIZES,
    text: '#1b1d22',
    muted: '#5f6470',
    background: '#ffffff',
    surface: '#f3f4f6',
    border: '#e0e2e7',
    accent: '#3455db',
    onAccent: '#ffffff',
    danger: '#bb2532',
  },
  dark: {
    ...SIZES,
    text: '#ececf1',
    muted: '#a2a6b1',
    background: '#17181c',
    surface: '#25272d',
    border: '#363941',
    accent: '#9db1ff',
    onAccent: '#11152b',
    danger: '#ff9a9a',
  },
};
